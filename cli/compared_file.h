// A file of any kind as `compare` sees it: a shape, and a stream of values.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "difference.h"
#include "files/input_file.h"

namespace bandwright::cli {

class ComparedFile {
 public:
  ComparedFile() = default;
  ComparedFile(const ComparedFile&) = delete;
  ComparedFile& operator=(const ComparedFile&) = delete;
  virtual ~ComparedFile() = default;

  /// "an array", "a picture" or "a sound".
  [[nodiscard]] virtual std::string_view kind() const = 0;
  /// A sound has units and a shape of its own, so it can be compared only with another.
  [[nodiscard]] virtual bool is_sound() const { return false; }
  /// All that must agree besides the values, as far as it is known before they are read.
  [[nodiscard]] virtual std::string shape() const = 0;
  /// With the file's name, and the length found by reading where no header gave it.
  [[nodiscard]] virtual std::string description() const = 0;
  [[nodiscard]] virtual bool is_complex() const { return false; }

  /// Fills `values` with the next elements, last axis fastest, and `parts` numbers for each: 2 if either file
  /// is complex, else 1. Returns the part that it filled, which is less than all only at the end.
  virtual std::span<Exact> read(std::span<Exact> values, int parts) = 0;
};

/// Finds the kind from the contents.
std::unique_ptr<ComparedFile> open_compared(const std::filesystem::path& path);

std::unique_ptr<ComparedFile> open_compared_array(internal::InputFile file);
std::unique_ptr<ComparedFile> open_compared_image(internal::InputFile file);
std::unique_ptr<ComparedFile> open_compared_sound(internal::InputFile file);

}  // namespace bandwright::cli
