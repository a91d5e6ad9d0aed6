#include "files/image/image_metadata.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "files/byte_order.h"
#include "files/image/fits_header.h"
#include "files/image/whole_resolution.h"

namespace bandwright::internal {
namespace {

using enum ImageContainer;

bool is_informative(const Resolution& resolution) {
  if (resolution.x != resolution.y) return true;
  if (resolution.unit == Resolution::Unit::none) return resolution.x != 1;
  const double per_inch = std::round(resolution.x * (resolution.unit == Resolution::Unit::inch ? 1 : 2.54));
  return std::ranges::count(kDefaultDotsPerInch, per_inch) == 0;
}

bool holds_resolution(ImageContainer id, const Resolution& resolution) {
  return id == tiff || (id == fits && resolution.unit != Resolution::Unit::none) ||
         (id == png && png_resolution(resolution)) || (id == jpeg && jpeg_resolution(resolution));
}

bool holds_profile(ImageContainer id, const ImageInfo& info) {
  constexpr std::size_t kLargestInJpeg = 255 * 65519;
  constexpr std::size_t kColourSpaceOffset = 16;
  const std::string_view profile(reinterpret_cast<const char*>(info.icc_profile.data()),
                                 info.icc_profile.size());
  if (id == png) return has_at(profile, kColourSpaceOffset, info.colour_channels() == 1 ? "GRAY" : "RGB ");
  return id == tiff || (id == jpeg && profile.size() <= kLargestInJpeg);
}

/// Whether a viewer that is not told of it would show other tones.
bool has_unusual_gamma(const ImageInfo& info) {
  constexpr double kUsual = 100'000 / 2.2;
  return info.icc_profile.empty() && std::ranges::any_of(info.png_colour_chunks, [](const PngChunk& chunk) {
           return chunk.name == "gAMA" &&
                  std::abs(static_cast<double>(from_big_endian(chunk.data)) / kUsual - 1) > 0.02;
         });
}

class Planner {
 public:
  Planner(ImageOutput& output, std::string_view container, const MetadataRequest& request)
      : output_(output),
        id_(output.container),
        info_(output.info),
        container_(container),
        request_(request) {}

  void plan() {
    info_.axes.resize(info_.stack.size(), 'Q');
    // A guess at a screen's resolution is no calibration for a microscopist or an astronomer.
    if ((request_.is_ome || id_ == fits) && info_.resolution && !is_informative(*info_.resolution))
      info_.spacing.x = info_.spacing.y = std::nullopt;
    plan_colours();
    plan_tiff();
    plan_fits();
    plan_resolution();
    plan_axes();
  }

 private:
  void warn(std::string_view what, std::string_view remedy) {
    output_.warnings.push_back(
        fmt::format("{}: {} does not keep {}; {}", request_.name, container_, what, remedy));
  }

  void plan_colours() {
    if (id_ != png) {
      if (has_unusual_gamma(info_)) warn("the input's gamma", "write .png to keep it");
      info_.png_colour_chunks.clear();
    }
    if (!info_.icc_profile.empty() && !holds_profile(id_, info_)) {
      warn("the input's ICC profile", "write .tif to keep it");
      info_.icc_profile.clear();
    }
    // `maximum` stays, since it still bounds the values.
    if (info_.maximum && (id_ == png || id_ == jpeg || id_ == tiff)) {
      warn(fmt::format("{} as the value of white", *info_.maximum),
           "the values are not rescaled, so viewers may show them dark");
    }
    if (info_.premultiplied && id_ == png) warn("premultiplied alpha as such", "write .tif to keep it");
  }

  void plan_tiff() {
    const TiffNotes& source = tiff_notes_of(info_);
    TiffNotes notes = id_ == tiff ? plan_tiff_notes(info_, request_, output_.warnings) : TiffNotes();
    if (notes.flavour != source.flavour && say_more(source, notes.flavour)) {
      warn(source.flavour == TiffFlavour::ome ? "the input's OME-XML"
           : source.flavour == TiffFlavour::imagej
               ? "the input's ImageJ labels, colour tables and other settings"
               : "the input's description",
           "write .tif to keep all");
    }
    info_.tiff_notes =
        notes.flavour == TiffFlavour::plain ? nullptr : std::make_shared<TiffNotes>(std::move(notes));
  }

  void plan_fits() {
    FitsHeader header = info_.fits_header ? *info_.fits_header : FitsHeader{.cards = fits_axis_cards(info_)};
    if (id_ == fits) {
      if (!request_.same_units)
        erase_cards(header.cards, [](const std::string& card) { return fits_keyword(card) == "BUNIT"; });
      info_.fits_header = std::make_shared<FitsHeader>(std::move(header));
      return;
    }
    if (info_.fits_header && (!header.cards.empty() || !header.primary.value_or(FitsCards()).empty()))
      warn("the input's FITS header", "write .fits to keep it");
    info_.fits_header.reset();
  }

  void plan_resolution() {
    if (!info_.resolution) set_spacing(info_, info_.spacing);
    if (!info_.resolution || holds_resolution(id_, *info_.resolution)) return;
    if (is_informative(*info_.resolution)) warn("the input's resolution", "write .tif to keep it");
    info_.resolution.reset();
  }

  void plan_axes() {
    const TiffFlavour flavour = tiff_notes_of(info_).flavour;
    const std::string axes = long_axes(info_).letters;
    const bool are_named = axes.find_first_not_of('Q') != std::string::npos;
    if (id_ == npy && are_named)
      warn(fmt::format("the names of the axes, {}YX", axes), "write .tif to keep them");
    if (id_ != npy && id_ != tiff && id_ != fits && (are_named || axes.size() > 1))
      warn("the axes of a stack, only its planes in order", "write .tif to keep them");
    const bool holds_z =
        flavour == TiffFlavour::imagej || (info_.spacing.z && (id_ == fits || flavour == TiffFlavour::ome));
    if ((info_.spacing.z || info_.spacing.z_in_pixels) && axes.find('Z') != std::string::npos && !holds_z)
      warn("the spacing of the planes", "write the input's own type to keep it");
  }

  ImageOutput& output_;
  ImageContainer id_;
  ImageInfo& info_;
  std::string_view container_;
  const MetadataRequest& request_;
};

}  // namespace

void plan_metadata(ImageOutput& output, std::string_view container, const MetadataRequest& request) {
  Planner(output, container, request).plan();
}

}  // namespace bandwright::internal
