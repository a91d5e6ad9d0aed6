#pragma once

#include "files/image/image.h"
#include "files/image/tiff_input.h"

namespace bandwright::internal {

enum class TiffValues : std::uint8_t {
  as_shown,   ///< Through the palette, with 0 as black, and upright.
  as_stored,  ///< Measurements, as programs for microscopy read them.
};

/// What the tags of one directory say.
struct TiffPage {
  ImageInfo info;   ///< Of the pixels that it is decoded to, before they are turned upright.
  int samples = 1;  ///< In a stored pixel.
  int bits = 8;     ///< In a stored sample.
  int format = SAMPLEFORMAT_UINT;
  int photometric = PHOTOMETRIC_MINISBLACK;
  int compression = COMPRESSION_NONE;
  int orientation = ORIENTATION_TOPLEFT;
  bool is_planar = false;        ///< Each channel has strips or tiles of its own.
  bool has_inner_alpha = false;  ///< Alpha that is not the last channel, and so passes for a measurement.
  bool is_as_stored = false;     ///< One channel whose palette, or whose white for 0, is not applied.

  /// Of a sample once it is unpacked.
  [[nodiscard]] int sample_bytes() const {
    return photometric == PHOTOMETRIC_PALETTE ? static_cast<int>(divide_up(bits, 8)) : bytes_of(info.type);
  }
};

/// Of the current directory. Throws if it cannot be decoded.
TiffPage describe_page(const TiffInput& tiff, TiffValues values);

/// The current directory's resolution and profile.
void add_calibration(const TiffInput& tiff, ImageInfo& info);
/// Its colour map in little-endian order, whatever its samples.
std::string colour_table_of(const TiffInput& tiff);

}  // namespace bandwright::internal
