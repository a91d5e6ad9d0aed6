#include "bandwright/error.h"
#include "files/image/pictures.h"

namespace bandwright::internal {
namespace {

class PictureFaults : public InFolder {
 protected:
  /// Overwriting a file makes some file systems wait for the disk.
  Path put_anew(std::string_view bytes) {
    std::filesystem::remove(at("in"));
    return put("in", bytes);
  }

  /// One of each container.
  std::vector<std::string> small_files() {
    const Image grey = noise_picture({.height = 5, .width = 6});
    std::vector<std::string> files;
    for (const char* name : {"a.pgm", "a.png", "a.jpg", "a.npy"})
      files.push_back(contents_of(write_picture(at(name), grey)));
    files.push_back(
        contents_of(write_picture(at("a.tif"), noise_picture({.stack = {2}, .height = 5, .width = 6}))));
    files.push_back(contents_of(
        write_picture(at("a.pfm"), noise_picture({.height = 2, .width = 3, .type = PixelType::f32}))));
    return files;
  }
};

TEST_F(PictureFaults, EveryCutIsRefusedInSilence) {
  ::testing::internal::CaptureStderr();
  for (const std::string& whole : small_files()) {
    for (std::size_t size = 4; size < whole.size(); ++size) {
      const Path path = put_anew(whole.substr(0, size));
      EXPECT_THAT(error_of_picture(path), HasSubstr(size < 6 ? ": is " : "truncated"))
          << whole.substr(0, 4) << size;
    }
    EXPECT_THAT(error_of_picture(FedPipe(whole.substr(0, whole.size() - 3)).path()), HasSubstr("truncated"));
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

TEST_F(PictureFaults, AWrongByteGivesAPictureOrOneLine) {
  ::testing::internal::CaptureStderr();
  for (const std::string& whole : small_files()) {
    for (std::size_t i = 0; i < whole.size(); ++i) {
      std::string changed = whole;
      changed[i] = static_cast<char>(~changed[i]);
      const Path path = put_anew(changed);
      EXPECT_THAT(error_of([&] { read_picture(path); }),
                  ::testing::AnyOf("no error", StartsWith(path.string())));
    }
  }
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

TEST_F(PictureFaults, OtherFilesAreNamedForWhatTheyAre) {
  EXPECT_THAT(error_of_picture(put("a.png", "")), HasSubstr("is empty"));
  EXPECT_THAT(error_of_picture(put("a.png", "P1ease read this")), HasSubstr("not a picture"));
  EXPECT_THAT(error_of_picture(put("a.png", "GIF89a...")), HasSubstr("a GIF"));
  EXPECT_THAT(error_of_picture(put("a.png", "RIFF....WAVE")), HasSubstr("is sound"));
}

TEST_F(PictureFaults, LookingLeavesTheBytesUnread) {
  for (const std::string& whole : small_files()) {
    const FedPipe pipe(whole);
    InputFile file(pipe.path());
    EXPECT_EQ(looks_like_image(file), !whole.starts_with("\x93NUMPY"));
    EXPECT_NO_THROW(read_image(std::move(file)));
  }
}

TEST_F(PictureFaults, AbsurdSizesAreRefusedBeforeTheyAreAllocated) {
  for (const std::string header :
       {"P5 999999999999 999999999999 255\nabc", "P3 3000000 3000000 9 1 2", "PF 3000000 3000000 -1\nabcd"}) {
    EXPECT_THAT(error_of_picture(put("a", header)), HasSubstr("that its header claims"));
    EXPECT_THAT(error_of_picture(FedPipe(header).path()), HasSubstr("that its header claims"));
  }
}

TEST_F(PictureFaults, LargeSamplesBeginOnAHugePage) {
  const Image image({.height = 2048, .width = 2048}, "picture");
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(image.bytes().data()) % (2 << 20), 0);
}

}  // namespace
}  // namespace bandwright::internal
