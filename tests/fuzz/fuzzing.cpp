#include "fuzzing.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <cstdlib>

#include "bandwright/error.h"
#include "files/image/image_file.h"

namespace bandwright::internal {
namespace {

void fill(const Descriptor& file, std::string_view bytes) {
  expect(write(file.get(), bytes.data(), bytes.size()) == std::ssize(bytes), "the input can be held");
}

InputFile as_pipe(std::string_view bytes) {
  std::array<int, 2> ends{};
  expect(pipe2(ends.data(), O_NONBLOCK) == 0, "a pipe can be made");
  const Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  fill(writing, bytes);
  return InputFile(reading.path());
}

std::optional<std::string> unless_refused(const std::function<std::string()>& read) {
  try {
    return read();
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Writers parse again what a reader has kept of a header.
void write_and_read_back(const Image& image, const char* name) {
  const std::filesystem::path path = scratch_folder() / name;
  const auto written = unless_refused([&] {
    OutputFile file(path);
    const auto writer = create_image(file, plan_image_output(path, image.info(), std::nullopt));
    writer->write(image.bytes());
    writer->commit();
    return "";
  });
  if (!written) return;
  try {
    expect(open_image(InputFile(path))->info().samples() == image.info().samples(),
           "all samples are written");
  } catch (const Error& error) {
    expect(false, error.what());
  }
}

}  // namespace

void expect(bool holds, const char* claim) {
  if (holds) return;
  fmt::print(stderr, "It is not true that {}\n", claim);
  std::abort();
}

std::filesystem::path scratch_folder() {
  struct Folder {
    std::filesystem::path path = fmt::format("/dev/shm/bandwright-fuzz-{}", getpid());
    Folder() { std::filesystem::create_directory(path); }
    ~Folder() { std::filesystem::remove_all(path); }
  };
  static const Folder folder;
  return folder.path;
}

HeldFile::HeldFile(std::string_view bytes) : file_(memfd_create("input", MFD_CLOEXEC)) { fill(file_, bytes); }

std::string HeldFile::path() const { return file_.path(); }

void read_both_ways(std::string_view bytes, const std::function<std::string(InputFile)>& read) {
  const auto from_file = unless_refused([&] { return read(InputFile(HeldFile(bytes).path())); });
  const auto from_pipe = unless_refused([&] { return read(as_pipe(bytes)); });
  // Only a file's size shows some faults.
  expect(!from_file || from_file == from_pipe, "a pipe gives what a file does");
}

std::string read_picture(InputFile file) {
  constexpr std::size_t kMostBytes = 1 << 18;
  const std::unique_ptr<ImageReader> reader = open_image(std::move(file));
  const ImageInfo& info = reader->info();
  expect(info.samples() > 0, "a picture has samples");
  if (info.bytes() > kMostBytes) return "";
  Image image(info, reader->name());
  reader->read(0, info.planes(), image.bytes());
  for (const char* name : {"out.tif", "out.ome.tif", "out.fits"}) write_and_read_back(image, name);
  return {reinterpret_cast<const char*>(image.bytes().data()), info.bytes()};
}

}  // namespace bandwright::internal

// NOLINTNEXTLINE(readability-identifier-naming,misc-use-internal-linkage)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bandwright::internal::unless_refused([&] {
    bandwright::internal::fuzz({reinterpret_cast<const char*>(data), size});
    return "";
  });
  return 0;
}
