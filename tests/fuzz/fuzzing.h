// What the fuzzers share. Each defines `fuzz`, which may throw an Error and nothing else.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "files/descriptor.h"
#include "files/input_file.h"

namespace bandwright::internal {

void fuzz(std::string_view bytes);

/// Stops the fuzzer unless the claim holds.
void expect(bool holds, const char* claim);

/// In memory, and this process's own.
std::filesystem::path scratch_folder();

/// A file in memory.
class HeldFile {
 public:
  explicit HeldFile(std::string_view bytes);
  [[nodiscard]] std::string path() const;

 private:
  Descriptor file_;
};

/// Gives `read` the bytes as a file and as a pipe. Where it accepts the file, the pipe must give the same.
void read_both_ways(std::string_view bytes, const std::function<std::string(InputFile)>& read);

/// The samples of a picture, unless it is large. It is also written, and that must open.
std::string read_picture(InputFile file);

}  // namespace bandwright::internal
