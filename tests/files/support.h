#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "files/descriptor.h"
#include "run/source.h"

namespace bandwright::internal {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using Path = std::filesystem::path;

/// Gives each test an empty folder.
class InFolder : public ::testing::Test {
 public:
  InFolder();
  ~InFolder() override;

 protected:
  [[nodiscard]] Path at(const Path& name) const { return folder_ / name; }
  /// Makes a file, and returns its path.
  Path put(const Path& name, std::string_view bytes);
  [[nodiscard]] std::vector<std::string> listing() const;

 private:
  Path folder_;
};

/// A pipe that gives `bytes` and then ends, named as a shell's process substitution would name it.
class FedPipe {
 public:
  explicit FedPipe(std::string bytes);
  [[nodiscard]] Path path() const;

 private:
  std::jthread feeder_;
  Descriptor reading_end_;  ///< Closes first, which frees a feeder that nobody listens to.
};

struct Pipe {
  Pipe();
  Descriptor reading_end;
  Descriptor writing_end;
};

/// Puts `replacement` in the place of a standard stream while it lives.
class Redirection {
 public:
  Redirection(int stream, const Descriptor& replacement);
  ~Redirection();

 private:
  int stream_;
  Descriptor original_;
};

/// Makes the disk seem full once a file has `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes);
  ~FileSizeLimit();

 private:
  rlimit original_{};
};

struct Sound {
  StreamShape shape;
  std::string bytes;

  /// At full scale 1.
  [[nodiscard]] std::vector<double> values() const;
};

Path path_of(const Descriptor& descriptor);
std::string contents_of(const Path& path);
std::span<const std::byte> as_bytes(std::string_view text);

/// Seeded, and over the whole range of the format.
Sound noise(int channels, SampleFormat format, Index frames);

/// These two work in pieces that divide no block.
Sound read_sound(const Path& path);
void write_sound(const Path& path, const Sound& sound);

/// The independent reader and writer.
Sound read_by_sndfile(const Path& path);
void write_by_sndfile(const Path& path, int sndfile_format, const Sound& sound);

/// The message of the Error that `action` throws, which must be one line.
std::string error_of(const std::function<void()>& action);
std::string error_of_reading(const Path& path);

}  // namespace bandwright::internal
