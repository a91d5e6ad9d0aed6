#include "files/support.h"

#include <fcntl.h>
#include <sndfile.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <random>
#include <sstream>

#include "bandwright/error.h"
#include "files/samples.h"
#include "files/sound_file.h"

namespace bandwright::internal {
namespace {

constexpr Index kPieceFrames = 997;

using SndfileHandle = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

SndfileHandle open_by_sndfile(const Path& path, int mode, SF_INFO& info) {
  SndfileHandle file(sf_open(path.c_str(), mode, &info), sf_close);
  if (!file) throw std::runtime_error(sf_strerror(nullptr));
  return file;
}

template <class Value>
void append(std::string& bytes, Value value, int size = sizeof(Value)) {
  bytes.append(reinterpret_cast<const char*>(&value), size);
}

}  // namespace

InFolder::InFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "bandwright-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  folder_ = pattern;
}

InFolder::~InFolder() { std::filesystem::remove_all(folder_); }

Path InFolder::put(const Path& name, std::string_view bytes) {
  std::ofstream(at(name), std::ios::binary) << bytes;
  return at(name);
}

std::vector<std::string> InFolder::listing() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

Pipe::Pipe() {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
  reading_end = Descriptor(ends[0]);
  writing_end = Descriptor(ends[1]);
}

FedPipe::FedPipe(std::string bytes) {
  Pipe pipe;
  reading_end_ = std::move(pipe.reading_end);
  feeder_ = std::jthread([bytes = std::move(bytes), end = std::move(pipe.writing_end)] {
    // In small pieces, so that headers and frames arrive split.
    for (std::size_t sent = 0; sent < bytes.size(); sent += 37) {
      if (write(end.get(), &bytes[sent], std::min<std::size_t>(37, bytes.size() - sent)) < 0) return;
    }
  });
}

Path FedPipe::path() const { return path_of(reading_end_); }

Redirection::Redirection(int stream, const Descriptor& replacement)
    : stream_(stream), original_(dup(stream)) {
  std::fflush(stdout);
  dup2(replacement.get(), stream);
}

Redirection::~Redirection() { dup2(original_.get(), stream_); }

FileSizeLimit::FileSizeLimit(rlim_t bytes) {
  std::signal(SIGXFSZ, SIG_IGN);
  getrlimit(RLIMIT_FSIZE, &original_);
  const rlimit limit{.rlim_cur = bytes, .rlim_max = original_.rlim_max};
  setrlimit(RLIMIT_FSIZE, &limit);
}

FileSizeLimit::~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &original_); }

std::vector<double> Sound::values() const {
  std::vector<double> result;
  for (std::size_t offset = 0; offset < bytes.size(); offset += bytes_of(shape.format)) {
    result.push_back(load_sample(&as_bytes(bytes)[offset], shape.format));
  }
  return result;
}

Path path_of(const Descriptor& descriptor) { return "/dev/fd/" + std::to_string(descriptor.get()); }

std::string contents_of(const Path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

std::span<const std::byte> as_bytes(std::string_view text) { return std::as_bytes(std::span(text)); }

Sound noise(int channels, SampleFormat format, Index frames) {
  Sound sound{.shape = {.channels = channels, .rate = 48000, .format = format, .frames = frames}};
  std::mt19937 random(1);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (Index i = 0; i < frames * channels; ++i) {
    switch (format) {
      case SampleFormat::f32: append(sound.bytes, static_cast<float>(uniform(random))); break;
      case SampleFormat::f64: append(sound.bytes, uniform(random)); break;
      default: append(sound.bytes, random(), bytes_of(format));
    }
  }
  return sound;
}

Sound read_sound(const Path& path) {
  const auto source = open_sound(path);
  Sound sound{.shape = source->shape()};
  std::string piece(kPieceFrames * sound.shape.frame_bytes(), 'x');
  for (Index frames = kPieceFrames; frames == kPieceFrames;) {
    frames = source->read(std::as_writable_bytes(std::span(piece)));
    sound.bytes.append(piece, 0, frames * sound.shape.frame_bytes());
  }
  EXPECT_EQ(source->read(std::as_writable_bytes(std::span(piece))), 0);
  return sound;
}

void write_sound(const Path& path, const Sound& sound) {
  const auto sink = create_sound(path, sound.shape);
  const std::size_t step = kPieceFrames * sound.shape.frame_bytes();
  for (std::size_t offset = 0; offset < sound.bytes.size(); offset += step) {
    sink->write(as_bytes(sound.bytes.substr(offset, step)));
  }
  sink->finish();
}

Sound read_by_sndfile(const Path& path) {
  SF_INFO info{};
  const auto file = open_by_sndfile(path, SFM_READ, info);
  std::vector<double> values(info.frames * info.channels);
  values.resize(sf_readf_double(file.get(), values.data(), info.frames) * info.channels);
  Sound sound{.shape = {.channels = info.channels,
                        .rate = info.samplerate,
                        .format = SampleFormat::f64,
                        .frames = info.frames}};
  for (const double value : values) append(sound.bytes, value);
  return sound;
}

void write_by_sndfile(const Path& path, int sndfile_format, const Sound& sound) {
  SF_INFO info{.samplerate = sound.shape.rate, .channels = sound.shape.channels, .format = sndfile_format};
  const auto file = open_by_sndfile(path, SFM_WRITE, info);
  const std::vector<double> values = sound.values();
  ASSERT_EQ(sf_write_double(file.get(), values.data(), std::ssize(values)), std::ssize(values));
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), ::testing::Not(HasSubstr("\n")));
    return error.what();
  }
  return "no error";
}

std::string error_of_reading(const Path& path) {
  const std::string message = error_of([&] { read_sound(path); });
  EXPECT_THAT(message, StartsWith(path.string() + ": "));
  return message;
}

}  // namespace bandwright::internal
