#include "files/image/tiff_notes.h"

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "files/image/imagej_description.h"
#include "files/image/ome_description.h"
#include "files/image/tifffile_description.h"

namespace bandwright::internal {
namespace {

using enum TiffFlavour;

/// For a source that brings no description.
TiffFlavour flavour_for(const ImageInfo& info) {
  const std::string axes = long_axes(info).letters;
  if (axes.size() > 1 && axes.find('Q') != std::string::npos) return tifffile;
  if (axes.size() > 1 && !is_in_imagej_order(axes)) return ome;
  const bool names_axes = !axes.empty() && axes != "Q";
  return names_axes || info.spacing.z || (info.spacing.x && !info.resolution) ? imagej : plain;
}

TiffNotes imagej_notes(const ImageInfo& info, const MetadataRequest& request,
                       std::vector<std::string>& warnings) {
  TiffNotes notes = tiff_notes_of(info);
  ImagejDescription description(notes.description);
  if (notes.flavour != imagej) {
    notes.flavour = imagej;
    notes.resolution = description.set_spacing(info.spacing);
  }
  description.set_axes(long_axes(info));
  if (!request.same_levels) {
    description.erase({"min", "max"});
    std::erase_if(notes.blocks, [](const ImagejBlock& block) { return block.type == "rang"; });
  }
  if (notes.flips_sign && !request.same_levels) {
    notes.flips_sign = false;
    description.erase_function();
  }
  if (!request.same_units) description.erase_function();
  if (description.find("cf") && bytes_of(info.type) > 2) {
    warnings.push_back(
        fmt::format("{}: ImageJ applies no calibration function to {} samples, so the input's is "
                    "left out; use --format u16 to keep it",
                    request.name, sample_name(info)));
    description.erase_function();
  }
  if (bytes_of(info.type) == 8) {
    warnings.push_back(fmt::format("{}: ImageJ opens {} samples only through Bio-Formats; use --format f32",
                                   request.name, sample_name(info)));
  }
  notes.description = description.text();
  return notes;
}

/// OME has only T, C and Z. Unnamed axes become, from the innermost, depth, then time, or channels and time.
StackAxes named_for_ome(const ImageInfo& info, const MetadataRequest& request,
                        std::vector<std::string>& warnings) {
  StackAxes axes = long_axes(info);
  if (axes.letters.size() > 3) {
    fail(ErrorCode::unsupported, "{}: OME-TIFF cannot hold a stack of {} axes; write .tif, .fits or .npy",
         request.name, axes.letters.size());
  }
  const bool is_guess = axes.letters.size() > 1 && axes.letters.find('Q') != std::string::npos;
  for (const char letter : std::string_view(axes.letters.size() == 3 ? "ZCT" : "ZTC")) {
    const std::size_t unnamed = axes.letters.rfind('Q');
    if (unnamed != std::string::npos && axes.letters.find(letter) == std::string::npos)
      axes.letters[unnamed] = letter;
  }
  if (is_guess) {
    warnings.push_back(fmt::format("{}: the input does not name all its axes, so they are written as {}YX",
                                   request.name, axes.letters));
  }
  return axes;
}

TiffNotes ome_notes(const ImageInfo& info, const MetadataRequest& request,
                    std::vector<std::string>& warnings) {
  if (info.wide_integer) {
    fail(ErrorCode::unsupported, "{}: OME-TIFF cannot hold {} samples; use --format f64", request.name,
         sample_name(info));
  }
  const TiffNotes& source = tiff_notes_of(info);
  if (source.flavour == ome) {
    TiffNotes notes = source;
    notes.description = updated_ome(source.description, info, request.same_levels);
    if (!request.same_levels) notes.colour_table.clear();
    return notes;
  }
  const auto seconds =
      source.flavour == imagej ? ImagejDescription(source.description).frame_seconds() : std::nullopt;
  return {.flavour = ome, .description = new_ome(info, named_for_ome(info, request, warnings), seconds)};
}

}  // namespace

const TiffNotes& tiff_notes_of(const ImageInfo& info) {
  static const TiffNotes none;
  return info.tiff_notes ? *info.tiff_notes : none;
}

bool say_more(const TiffNotes& notes, TiffFlavour other) {
  if (notes.flavour == tifffile) return has_own_keys(notes.description);
  if (notes.flavour != imagej) return notes.flavour == ome;
  const ImagejDescription description(notes.description);
  return !notes.blocks.empty() || !notes.colour_table.empty() || notes.zero_is_white ||
         (description.find("vunit") && !notes.flips_sign) ||
         (description.find("finterval") && (other != ome || !description.frame_seconds())) ||
         std::ranges::any_of(std::array{"xorigin", "yorigin", "zorigin"},
                             [&](const char* key) { return description.find(key).has_value(); });
}

TiffNotes plan_tiff_notes(const ImageInfo& result, const MetadataRequest& request,
                          std::vector<std::string>& warnings) {
  const TiffNotes& source = tiff_notes_of(result);
  switch (request.is_ome ? ome : source.flavour == plain ? flavour_for(result) : source.flavour) {
    case imagej: return imagej_notes(result, request, warnings);
    case ome: return ome_notes(result, request, warnings);
    case tifffile:
      if (tifffile_axes(source.description, result, source.is_planar)) return source;
      return {.flavour = tifffile, .description = new_tifffile_description(result)};
    default: return {};
  }
}

}  // namespace bandwright::internal
