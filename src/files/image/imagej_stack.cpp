// What ImageJ's description and tags make of a TIFF's pages.
#include <fmt/format.h>

#include <cstdlib>

#include "files/image/image_faults.h"
#include "files/image/imagej_description.h"
#include "files/image/tiff_stack.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

/// Throws unless that many planes follow the first page's pixels.
void require_bare_planes(const TiffInput& tiff, const TiffStack& stack, Index planes) {
  const InputFile& file = tiff.file();
  const TiffPage& page = stack.page;
  const bool is_bare = stack.directories.size() == 1 && page.compression == COMPRESSION_NONE &&
                       !page.is_planar && TIFFIsTiled(tiff.get()) == 0 &&
                       page.bits == 8 * page.sample_bytes() && page.photometric <= PHOTOMETRIC_RGB;
  if (!is_bare) {
    fail_unreadable(file,
                    fmt::format("an ImageJ stack with pages for only {} of its {} planes",
                                stack.directories.size(), planes),
                    "save it again in ImageJ");
  }
  const Index held =
      (*file.size() - static_cast<Index>(TIFFGetStrileOffset(tiff.get(), 0))) / page.info.plane_bytes();
  if (held < planes)
    fail_truncated(file, fmt::format("it holds {} of the {} planes of its ImageJ stack", held, planes));
}

void add_axes(const TiffInput& tiff, const ImagejDescription& description, TiffStack& stack) {
  Index planes = stack.info.planes();
  if (description.images() > planes) {
    planes = description.images();
    require_bare_planes(tiff, stack, planes);
  }
  std::optional<StackAxes> axes = description.axes(planes, stack.page.samples);
  if (!axes) {
    stack.warnings.push_back(fmt::format(
        "its channels, slices and frames do not make up its {} planes, so it is read as a plain stack",
        planes));
    axes.emplace().add('Q', planes);
  }
  set_axes(stack.info, *axes);
}

void add_spacing(const ImagejDescription& description, TiffStack& stack, TiffNotes& notes) {
  ImageInfo& info = stack.info;
  notes.resolution = info.resolution.value_or(Resolution{1, 1});
  Spacing spacing = description.spacing(*notes.resolution);
  if (info.axes.find('Z') == std::string::npos) spacing.z = spacing.z_in_pixels = std::nullopt;
  // The description's unit overrides the tag's.
  if (info.resolution) info.resolution->unit = Resolution::Unit::none;
  set_spacing(info, spacing);
  if (const auto text = description.find("spacing"); text && !parse_decimal(*text))
    stack.warnings.emplace_back("its spacing is not a number, and is ignored");
}

void add_blocks(const TiffInput& tiff, TiffStack& stack, TiffNotes& notes) {
  const ImagejTags tags{tiff.stored_values(kImagejLengthsTag), tiff.stored_values(kImagejBlocksTag)};
  if (tags.blocks.empty()) return;
  if (auto blocks = parse_imagej_blocks(tags, TIFFIsBigEndian(tiff.get()) != 0)) {
    notes.blocks = std::move(*blocks);
  } else {
    stack.warnings.emplace_back("its ImageJ labels and colour tables are not valid, and are left out");
  }
}

/// Whether neighbouring values have like colours, as in a table that tints measurements. A palette's do not.
bool is_gradual(std::string_view table) {
  constexpr Index kMostMeanStep = 12;
  Index steps = 0;
  for (std::size_t high = 3; high < table.size(); high += 2)
    steps += std::abs(static_cast<unsigned char>(table[high]) - static_cast<unsigned char>(table[high - 2]));
  return steps <= kMostMeanStep * std::ssize(table) / 2;
}

}  // namespace

TiffValues imagej_values(const TiffInput& tiff, std::string_view description) {
  const bool has_palette = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, 0) == PHOTOMETRIC_PALETTE;
  const bool has_channels = parse_count(ImagejDescription(description).find("channels").value_or("")) > 1;
  return !has_palette || has_channels || is_gradual(colour_table_of(tiff)) ? TiffValues::as_stored
                                                                           : TiffValues::as_shown;
}

void add_imagej_meaning(const TiffInput& tiff, TiffStack& stack, TiffNotes& notes) {
  const ImagejDescription description(notes.description);
  add_axes(tiff, description, stack);
  add_spacing(description, stack, notes);
  add_blocks(tiff, stack, notes);
  notes.flips_sign = stack.info.type == PixelType::u16 && !stack.info.maximum && description.means_signed();
  if (notes.flips_sign) stack.info.type = PixelType::s16;
}

}  // namespace bandwright::internal
