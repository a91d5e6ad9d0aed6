#include "files/image/pictures.h"

namespace bandwright::internal {
namespace {

class Pnm : public InFolder {
 protected:
  Image read(const std::string& bytes) { return read_picture(put("in", bytes)); }
  std::vector<double> values(const std::string& bytes) { return values_of(read(bytes)); }
  std::string error(const std::string& bytes) { return error_of_picture(put("in", bytes)); }
};

TEST_F(Pnm, PlainFilesAreReadAsPeopleTypeThem) {
  for (const char* text :
       {"P2 2 1 99 7 42", "P2\r\n2 1\r\n99\r\n7 42\r\n\r\n", "P2\r2 1\r99\r7\r42\r",
        "\xEF\xBB\xBFP2\n2\t1\n099\n 007 42 ", "P2#a\n2#b\n1 # c 5\n99#d\n7#e\n42\n# end"}) {
    EXPECT_THAT(values(text), ElementsAre(7, 42)) << text;
  }
  EXPECT_THAT(values("P2\n#" + std::string(10'000, 'x') + "\n1 1 9 3"), ElementsAre(3));
}

TEST_F(Pnm, OneWhiteSpaceEndsABinaryHeader) {
  EXPECT_THAT(values("P5 3 1 255 \n #"), ElementsAre(10, 32, 35));
  EXPECT_THAT(values("P5 2 1 255#comment\n\nA"), ElementsAre(10, 65));
  EXPECT_THAT(values("P5\r2 1\r255\r\nA"), ElementsAre(10, 65));
  EXPECT_THAT(values("P5\r\n2 1\r\n255\r\nAB"), ElementsAre(65, 66));
}

TEST_F(Pnm, MaxvalIsKeptAndNothingIsRescaled) {
  const std::string bytes = "P6\n1 1\n1023\n\0\1\1\0\3\xFF"s;
  const Image image = read(bytes);
  EXPECT_THAT(values_of(image), ElementsAre(1, 256, 1023));
  EXPECT_EQ(image.info().type, PixelType::u16);
  EXPECT_EQ(image.info().maximum, 1023);
  EXPECT_EQ(contents_of(write_picture(at("out.ppm"), image)), bytes);
  EXPECT_EQ(read("P2 1 1 255 0").info().maximum, std::nullopt);
}

TEST_F(Pnm, BitmapsBecomeBlackAndWhite) {
  EXPECT_THAT(values("P1 3 1 1 01"), ElementsAre(0, 255, 0));
  EXPECT_THAT(values("P4 9 2\n\x80\xFF\x7F\x7F"),
              ElementsAreArray({0, 255, 255, 255, 255, 255, 255, 255, 0, 255, 0, 0, 0, 0, 0, 0, 0, 255}));
}

TEST_F(Pnm, ImagesThatAreAlikeMakeAStack) {
  const Image stack = read("P5 1 1 255\nAP5 1 1 255\nB\nP2 1 1 255 67\n");
  EXPECT_THAT(stack.info().stack, ElementsAre(3));
  EXPECT_THAT(values_of(stack), ElementsAre(65, 66, 67));
  EXPECT_THAT(error("P5 1 1 255\nAP5 2 1 255\nBC"),
              AllOf(HasSubstr("image 2 is 2x1"), HasSubstr("first is 1x1")));
  EXPECT_THAT(error("P2 1 1 255 1 P2 1 1 15 1"), HasSubstr("up to 15"));
}

TEST_F(Pnm, FaultsAreNamed) {
  EXPECT_THAT(error("P5 0 1 255\n"), HasSubstr("its width is \"0\""));
  EXPECT_THAT(error("P5 1 -1 255\n"), HasSubstr("its height is \"-1\""));
  EXPECT_THAT(error("P5 1 18446744073709551617 255\nA"), HasSubstr("its height"));
  EXPECT_THAT(error("P5 1 1 65536\nAAA"), HasSubstr("its maxval"));
  EXPECT_THAT(error("P2 1 1 15 16"), HasSubstr("from 0 to 15"));
  EXPECT_THAT(error("P2 2 1 15 1.5 2"), HasSubstr("\"1.5\""));
  EXPECT_THAT(error("P2 2 1 15 1"), HasSubstr("truncated"));
  EXPECT_THAT(error("P5 1 1 15\nA"), HasSubstr("above its maxval"));
  EXPECT_THAT(error("P5 1 1 255\nAB"), HasSubstr("more pixels"));
  EXPECT_THAT(error("P1 1 1 2"), HasSubstr("not 0 or 1"));
  EXPECT_THAT(error("Pf 1 1 0\nAAAA"), HasSubstr("its scale"));
}

TEST_F(Pnm, FloatsRunFromTheBottomInEitherByteOrder) {
  const std::string little = "Pf\n1 2\n-1.0\n\0\0\x80\x3F\0\0\0\xC0"s;
  EXPECT_THAT(values(little), ElementsAre(-2, 1));
  EXPECT_THAT(values("Pf\n1 2\n2.5\n\x3F\x80\0\0\xC0\0\0\0"s), ElementsAre(-2, 1));
  EXPECT_EQ(contents_of(write_picture(at("out.pfm"), read(little))), little);
}

}  // namespace
}  // namespace bandwright::internal
