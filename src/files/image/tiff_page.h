#pragma once

#include "files/image/image.h"
#include "files/image/tiff_input.h"

namespace bandwright::internal {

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

  /// Of a sample once it is unpacked.
  [[nodiscard]] int sample_bytes() const {
    return photometric == PHOTOMETRIC_PALETTE ? static_cast<int>(divide_up(bits, 8)) : bytes_of(info.type);
  }
};

/// Of the current directory. Throws if it cannot be decoded.
TiffPage describe_page(const TiffInput& tiff);

}  // namespace bandwright::internal
