// The lines of key=value with which ImageJ describes a TIFF.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/image/image.h"

namespace bandwright::internal {

bool is_imagej_description(std::string_view text);

/// Whether the letters are among T, Z and C, in that order.
bool is_in_imagej_order(std::string_view axes);

class ImagejDescription {
 public:
  /// Takes any text. Lines that it does not know are kept.
  explicit ImagejDescription(std::string_view text);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
  void erase(std::initializer_list<std::string_view> keys);

  /// The planes that it claims: 1 if it is silent, and 0 if that is no count.
  [[nodiscard]] Index images() const { return count("images"); }
  /// For a file of `planes` with `samples` in a pixel. Nothing if the counts do not make up the planes.
  [[nodiscard]] std::optional<StackAxes> axes(Index planes, int samples) const;
  void set_axes(const StackAxes& axes);

  /// `tags` is the file's resolution.
  [[nodiscard]] Spacing spacing(const Resolution& tags) const;
  /// Returns the resolution that goes with it.
  std::optional<Resolution> set_spacing(const Spacing& spacing);
  [[nodiscard]] std::optional<double> frame_seconds() const;

  /// Whether the calibration function is the one with which ImageJ keeps s16 in u16.
  [[nodiscard]] bool means_signed() const;
  /// The function from samples to values, and their unit.
  void erase_function();

 private:
  using Line = std::pair<std::string, std::string>;

  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  [[nodiscard]] Index count(std::string_view key) const;
  [[nodiscard]] std::string order() const;

  std::string version_ = "1.11a";  ///< Readers need one, and later ones only promise more keys.
  std::vector<Line> lines_;
};

}  // namespace bandwright::internal
