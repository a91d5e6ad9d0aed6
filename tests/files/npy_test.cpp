#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "files/byte_order.h"
#include "files/npy_file.h"
#include "files/support.h"

namespace bandwright::internal {
namespace {

using namespace std::string_literals;
using Kind = NumberType::Kind;

std::string npy(const std::string& dictionary, const std::string& data = "", char version = 1) {
  return "\x93NUMPY"s + version + '\0' + little_endian(dictionary.size(), version == 1 ? 2 : 4) + dictionary +
         data;
}

std::string dictionary_of(const std::string& type, const std::string& shape) {
  return "{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + ", }   \n";
}

template <class Value>
std::string bytes_of_values(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

template <class Real = long double>
std::vector<Real> values_in(const Path& path) {
  NpyReader reader{InputFile(path)};
  const int parts = reader.header().type.parts();
  std::vector<Real> values(reader.header().elements() * parts);
  reader.read(std::span(values), parts);
  return values;
}

class Npy : public InFolder {
 protected:
  std::vector<long double> values_of(const std::string& type, int count, const std::string& data) {
    return values_in(put("a.npy", npy(dictionary_of("'" + type + "'", shape_text({count})), data)));
  }

  NpyHeader header_of(const std::string& bytes) { return NpyReader(InputFile(put("a.npy", bytes))).header(); }

  std::string refusal_of(const std::string& bytes) {
    const std::string message = error_of([&] { header_of(bytes); });
    EXPECT_THAT(message, StartsWith(at("a.npy").string() + ": "));
    return message;
  }
};

TEST_F(Npy, ReadsEveryVersion) {
  for (const char version : {1, 2, 3}) {
    const std::string bytes = npy(dictionary_of("'<f4'", "(2,)"), bytes_of_values<float>({1.5, -2}), version);
    EXPECT_THAT(values_in(put("a.npy", bytes)), ElementsAre(1.5, -2));
    EXPECT_THAT(values_in(FedPipe(bytes).path()), ElementsAre(1.5, -2));
  }
  EXPECT_THAT(refusal_of(npy(dictionary_of("'<f4'", "(0,)"), "", 4)), HasSubstr("version 4.0"));
}

TEST_F(Npy, ReadsIntegersExactlyInEitherByteOrder) {
  for (const int size : {1, 2, 4, 8}) {
    const long double range = std::ldexp(1.0L, 8 * size);
    const std::uint64_t top = std::uint64_t{1} << (8 * size - 1);
    const std::string little = little_endian(1, size) + little_endian(top, size) + little_endian(-1, size);
    const std::string big = big_endian(1, size) + big_endian(top, size) + big_endian(-1, size);
    const std::string digit = std::to_string(size);
    EXPECT_THAT(values_of("<i" + digit, 3, little), ElementsAre(1, -range / 2, -1));
    EXPECT_THAT(values_of(">i" + digit, 3, big), ElementsAre(1, -range / 2, -1));
    EXPECT_THAT(values_of("<u" + digit, 3, little), ElementsAre(1, range / 2, range - 1));
    EXPECT_THAT(values_of(">u" + digit, 3, big), ElementsAre(1, range / 2, range - 1));
  }
  EXPECT_THAT(values_of("|b1", 3, "\0\1\xFF"s), ElementsAre(0, 1, 1));
}

TEST_F(Npy, ReadsHalves) {
  const auto values = values_of(
      "<f2", 7, bytes_of_values<std::uint16_t>({0x3C00, 0xC100, 0x7BFF, 0x0001, 0x0400, 0xFC00, 0x7E00}));
  EXPECT_THAT(values, ElementsAre(1, -2.5, 65504, 0x1p-24, 0x1p-14, -HUGE_VALL, ::testing::IsNan()));
}

TEST_F(Npy, ReadsLongDoubles) {
  constexpr long double kJustOverOne = 1 + std::numeric_limits<long double>::epsilon();
  EXPECT_THAT(
      values_of("<f" + std::to_string(sizeof(long double)), 1, bytes_of_values<long double>({kJustOverOne})),
      ElementsAre(kJustOverOne));
}

TEST_F(Npy, SwapsEachPartOfAComplexNumberByItself) {
  EXPECT_THAT(values_of(">c8", 1, big_endian(0x3F800000, 4) + big_endian(0xC0000000, 4)), ElementsAre(1, -2));
}

TEST_F(Npy, GivesRealsAnImaginaryPartOfZero) {
  NpyReader reader{
      InputFile(put("a.npy", npy(dictionary_of("'<f4'", "(2,)"), bytes_of_values<float>({3, 4}))))};
  std::vector<float> values(4, 9);
  reader.read(std::span(values), 2);
  EXPECT_THAT(values, ElementsAre(3, 0, 4, 0));
}

TEST_F(Npy, ReadsAndSkipsPiecesOfAnySize) {
  std::vector<float> ramp(300000);
  std::iota(ramp.begin(), ramp.end(), 0.0F);
  const FedPipe pipe(npy(dictionary_of("'<f4'", "(300000,)"), bytes_of_values(ramp)));
  NpyReader reader{InputFile(pipe.path())};
  Index position = 0;
  for (const Index count : {1, 70001, 5, 29993}) {
    std::vector<float> direct(count);
    std::vector<double> converted(count);
    reader.read(std::span(direct), 1);
    reader.skip(count);
    reader.read(std::span(converted), 1);
    EXPECT_TRUE(std::equal(direct.begin(), direct.end(), ramp.begin() + position));
    EXPECT_TRUE(std::equal(converted.begin(), converted.end(), ramp.begin() + position + 2 * count));
    position += 3 * count;
  }
  EXPECT_THAT(error_of([&] { reader.skip(1); }), HasSubstr("no more elements"));
}

TEST_F(Npy, ReadsSingleNumbersAndEmptyArrays) {
  EXPECT_THAT(values_in(put("a.npy", npy(dictionary_of("'|u1'", "()"), "\7"))), ElementsAre(7));
  EXPECT_THAT(values_in(put("a.npy", npy(dictionary_of("'<f8'", "(3, 0)")))), IsEmpty());
}

TEST_F(Npy, ReadsDictionariesAsOtherWritersSpellThem) {
  const NpyHeader expected{.type = {Kind::signed_integer, 2}, .shape = {3, 4}, .fortran_order = true};
  for (const char* dictionary :
       {"{'descr': '<i2', 'fortran_order': True, 'shape': (3L, 4L), }\n",
        "{u'descr': u'<i2', u'fortran_order': True, u'shape': (3, 4)}",
        R"({"shape":(3,4,),"fortran_order":True,"descr":"=i2"})",
        " { 'descr' : 'i2' ,\r\n\t'fortran_order' : True , 'shape' : ( 3 , 4 ) } "}) {
    EXPECT_EQ(header_of(npy(dictionary, std::string(24, '\0'))), expected) << dictionary;
  }
}

TEST(NpyStrides, FollowTheOrder) {
  EXPECT_THAT((NpyHeader{.shape = {2, 3, 4}}.strides()), ElementsAre(12, 4, 1));
  EXPECT_THAT((NpyHeader{.shape = {2, 3, 4}, .fortran_order = true}.strides()), ElementsAre(1, 2, 6));
}

TEST_F(Npy, NamesWhatItRefuses) {
  for (const auto& [type, name] : {std::pair{"'|O'", "Python objects"},
                                   {"[('x', '<f4'), ('y', '<f4')]", "structured"},
                                   {"'<U3'", "strings"},
                                   {"'|S3'", "strings"},
                                   {"'<M8[ns]'", "dates"},
                                   {"'<m8[s]'", "time spans"},
                                   {"'|V2'", "raw bytes"},
                                   {"'<i3'", "'<i3'"},
                                   {"'<c4'", "'<c4'"},
                                   {"'<f0'", "'<f0'"},
                                   {"'<f260'", "'<f260'"},
                                   {"'<'", "no type"}}) {
    EXPECT_THAT(refusal_of(npy(dictionary_of(type, "(0,)"))), HasSubstr(name));
  }
  EXPECT_THAT(refusal_of("PK\3\4 and so on"), HasSubstr(".npz"));
  EXPECT_THAT(refusal_of("1 2 3\n"), HasSubstr("not a .npy file"));
  EXPECT_THAT(refusal_of(""), HasSubstr("is empty"));
}

TEST_F(Npy, RefusesDamagedHeaders) {
  for (const char* shape : {"(-1,)", "(2.5,)", "(,)", "3", "(3", "(99999999999999999999,)"}) {
    EXPECT_THAT(refusal_of(npy(dictionary_of("'<f4'", shape))), HasSubstr("is damaged")) << shape;
  }
  EXPECT_THAT(refusal_of(npy(dictionary_of("'<f4'", shape_text(std::vector<Index>(65, 1))))),
              HasSubstr("axes"));
  EXPECT_THAT(refusal_of(npy("{'descr': '<f4', 'shape': ()}")), HasSubstr("lacks 'fortran_order'"));
  EXPECT_THAT(refusal_of(npy("{'order': 'C'}")), HasSubstr("unknown key 'order'"));
  EXPECT_THAT(refusal_of(npy(dictionary_of("'<f4'", "(0,)") + "x")), HasSubstr("nothing more"));
  const std::string whole = dictionary_of("'<f4'", "(0,)");
  for (std::size_t size = 0; size <= whole.find('}'); ++size) {
    EXPECT_THAT(refusal_of(npy(whole.substr(0, size))), HasSubstr("is damaged")) << size;
  }
}

TEST_F(Npy, RefusesAFileOrPipeCutAnywhere) {
  const std::string whole = npy(dictionary_of("'<f4'", "(2,)"), bytes_of_values<float>({1, 2}));
  for (std::size_t size = 1; size < whole.size(); ++size) {
    const std::string cut = whole.substr(0, size);
    EXPECT_THAT(refusal_of(cut), HasSubstr("is truncated")) << size;
    EXPECT_THAT(error_of([&] { values_in(FedPipe(cut).path()); }), HasSubstr("is truncated")) << size;
  }
}

TEST_F(Npy, RefusesAbsurdClaimsOnOpening) {
  EXPECT_THAT(refusal_of(npy(dictionary_of("'<f8'", "(1000000, 1000000)"), "12345678")),
              HasSubstr("holds 8 of the 8000000000000 bytes"));
  for (const char* shape : {"(4294967296, 4294967296)", "(0, 4294967296, 4294967296)"}) {
    EXPECT_THAT(refusal_of(npy(dictionary_of("'<f8'", shape))), HasSubstr("more than any memory"));
  }
  EXPECT_THAT(refusal_of("\x93NUMPY\2\0\xFF\xFF\xFF\xFF{"s), HasSubstr("header of 4294967295 bytes"));
}

TEST_F(Npy, WritesWhatNumPyDoes) {
  const std::string data = bytes_of_values<float>({1, 2, 3, 4});
  OutputFile file(at("a.npy"));
  EXPECT_THAT(listing(), IsEmpty());
  write_npy(file, {.type = {Kind::complex, 8}, .shape = {2}}, as_bytes(data));
  const std::string dictionary = "{'descr': '<c8', 'fortran_order': False, 'shape': (2,), }";
  EXPECT_EQ(contents_of(at("a.npy")),
            npy(dictionary + std::string(117 - dictionary.size(), ' ') + "\n", data));
}

TEST_F(Npy, AlignsTheElementsAtEveryRank) {
  for (std::size_t rank = 0; rank <= 64; ++rank) {
    const NpyHeader header{
        .type = {Kind::real, 8, true}, .shape = std::vector<Index>(rank, 1), .fortran_order = true};
    const std::string bytes = npy_header_bytes(header);
    EXPECT_EQ(bytes.size() % 64, 0);
    EXPECT_EQ(header_of(bytes + "12345678"), header);
  }
}

TEST_F(Npy, IsWrittenOnlyUnderItsOwnExtension) {
  EXPECT_NO_THROW(require_npy_name(at("a.NPY")));
  EXPECT_NO_THROW(require_npy_name("/dev/null"));
  EXPECT_THAT(error_of([&] { require_npy_name(at("a.npz")); }), HasSubstr("use .npy"));
  EXPECT_THAT(error_of([&] { require_npy_name(at("a")); }), HasSubstr("use .npy"));
}

}  // namespace
}  // namespace bandwright::internal
