// What a TIFF says beyond its pixels, in the ways of the programs that write stacks.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "files/image/image.h"
#include "files/image/imagej_blocks.h"

namespace bandwright::internal {

enum class TiffFlavour : std::uint8_t { plain, imagej, ome, tifffile };

struct TiffNotes {
  TiffFlavour flavour = TiffFlavour::plain;
  std::string description;
  std::vector<ImagejBlock> blocks;
  /// ImageJ's, which counts pixels in the unit that the description names.
  std::optional<Resolution> resolution;
  /// How the values are shown, not what they are: all reds, all greens, all blues, of 16 little-endian bits.
  std::string colour_table;
  bool zero_is_white = false;
  bool is_planar = false;
  bool flips_sign = false;  ///< s16 is stored as u16, 32768 higher.
};

/// Those of a plain TIFF if it has none.
const TiffNotes& tiff_notes_of(const ImageInfo& info);

/// Whether they hold more than axes, spacing and what notes of the `other` flavour take over from them.
bool say_more(const TiffNotes& notes, TiffFlavour other);

struct MetadataRequest {
  std::string name;  ///< Of the output, for messages.
  bool is_ome = false;
  bool same_levels = true;  ///< The source's type, not normalised.
  bool same_units = true;   ///< Not normalised.
};

/// The notes to write with a result that still has its source's.
TiffNotes plan_tiff_notes(const ImageInfo& result, const MetadataRequest& request,
                          std::vector<std::string>& warnings);

}  // namespace bandwright::internal
