// Pictures in memory, as files hold them.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/integers.h"
#include "core/pixel_type.h"

namespace bandwright::internal {

/// What programs write when they know no resolution.
inline constexpr std::array kDefaultDotsPerInch = {72, 96};

struct Resolution {
  enum class Unit : std::uint8_t { none, inch, centimetre };  ///< With none, only the ratio counts.

  double x = 0;  ///< Pixels in a unit.
  double y = 0;
  Unit unit = Unit::none;

  bool operator==(const Resolution&) const = default;
};

/// Micrometres from one pixel or plane to the next, where the file says.
struct Spacing {
  std::optional<double> x, y, z;
  /// From plane to plane in pixel widths, where the file gives only that, or a unit that is no length.
  std::optional<double> z_in_pixels;

  bool operator==(const Spacing&) const = default;
};

/// Empty if the resolution has no unit.
Spacing spacing_of(const Resolution& resolution);

/// What the channels other than alpha mean.
enum class ColourModel : std::uint8_t {
  grey_or_rgb,  ///< By their count. Any past the first, or the third, are further measurements.
  bands,        ///< Three or more measurements that are not colours.
  cmyk,
};

/// Integers that no PixelType holds.
enum class WideInteger : std::uint8_t { s64, u64 };

struct PngChunk {
  std::string name;
  std::string data;

  bool operator==(const PngChunk&) const = default;
};

struct TiffNotes;
struct FitsHeader;

/// All of a picture but its samples.
struct ImageInfo {
  /// The axes of a stack, outermost first: a PNM's images, a TIFF's pages, a .npy's leading axes.
  std::vector<Index> stack;
  /// A letter for each of those: T for time, Z for depth, C for channels, or Q where the file does not say.
  std::string axes;
  Index height = 0;
  Index width = 0;
  int channels = 1;        ///< Alpha included.
  bool has_alpha = false;  ///< If so, it is the last channel.
  PixelType type = PixelType::u8;
  /// For unsigned samples that stop short of their type: a PGM's maxval, 4095 for 12 bits.
  std::optional<double> maximum;
  std::optional<Resolution> resolution;
  Spacing spacing;
  std::vector<std::byte> icc_profile;
  std::vector<PngChunk> png_colour_chunks;  ///< gAMA and its kin, which only a PNG can take over.
  ColourModel colour_model = ColourModel::grey_or_rgb;
  bool premultiplied = false;  ///< The colours have been multiplied by alpha.
  /// What the file holds, where `type` is f64 only for want of it. Writing rounds and saturates.
  std::optional<WideInteger> wide_integer;
  bool is_vector = false;  ///< An array of one axis, which is held as one row.
  /// What only a file of the same type can take over. They hold for this size and these axes alone.
  std::shared_ptr<const TiffNotes> tiff_notes;
  std::shared_ptr<const FitsHeader> fits_header;

  bool operator==(const ImageInfo&) const = default;

  [[nodiscard]] int colour_channels() const { return channels - (has_alpha ? 1 : 0); }
  [[nodiscard]] Index planes() const;  ///< The product of `stack`.
  [[nodiscard]] Index samples() const { return planes() * height * width * channels; }
  [[nodiscard]] Index plane_bytes() const { return height * width * channels * bytes_of(type); }
  [[nodiscard]] std::size_t bytes() const { return samples() * bytes_of(type); }
};

/// White, and opaque.
inline double full_scale_of(const ImageInfo& info) {
  return info.maximum.value_or(is_float(info.type) ? 1 : highest_of(info.type));
}

/// The axes of a stack that are longer than 1, outermost first.
struct StackAxes {
  std::vector<Index> lengths;
  std::string letters;

  void add(char letter, Index length);
  [[nodiscard]] Index length_of(char letter) const;
};

StackAxes long_axes(const ImageInfo& info);
void set_axes(ImageInfo& info, const StackAxes& axes);
/// Also sets the resolution, if there are an x and a y.
void set_spacing(ImageInfo& info, const Spacing& spacing);

/// Such as "u8", or "s64" for wide integers.
std::string_view sample_name(const ImageInfo& info);
/// For messages, such as "640x480 with 3 channels of u8".
std::string describe_plane(const ImageInfo& info);

/// Samples are in the machine's byte order, with no gaps, by plane, row from the top, column and channel.
class Image {
 public:
  /// With any contents. Throws at once if the machine's memory cannot hold it; messages begin with `subject`.
  Image(ImageInfo info, const std::string& subject);

  [[nodiscard]] const ImageInfo& info() const { return info_; }
  [[nodiscard]] std::span<std::byte> bytes() { return {samples_.get(), info_.bytes()}; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {samples_.get(), info_.bytes()}; }

 private:
  ImageInfo info_;
  std::shared_ptr<std::byte> samples_;
};

}  // namespace bandwright::internal
