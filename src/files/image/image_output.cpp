// What each container can hold, and so what becomes of a result in it.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>

#include "core/fail.h"
#include "files/file_name.h"
#include "files/image/image_file.h"
#include "files/image/image_metadata.h"

namespace bandwright::internal {
namespace {

using enum ImageContainer;

constexpr Index kAnySide = std::numeric_limits<Index>::max();

struct Container {
  ImageContainer id;
  std::string_view name;
  std::string_view extension;
  Index longest_side = kAnySide;
  bool holds_stacks = false;
};

/// In the order in which they are suggested.
constexpr auto kContainers = std::to_array<Container>({
    {png, "PNG", ".png", 0x7FFF'FFFF},
    {tiff, "TIFF", ".tif", 0xFFFF'FFFF, true},
    {jpeg, "JPEG", ".jpg", 65500},
    {pgm, "PGM", ".pgm", kAnySide, true},
    {ppm, "PPM", ".ppm", kAnySide, true},
    {pfm, "PFM", ".pfm"},
    {fits, "FITS", ".fits", kAnySide, true},
    {npy, "a .npy file", ".npy", kAnySide, true},
    {pnm, "PNM", ".pnm", kAnySide, true},
});

bool holds_anything(ImageContainer id) { return id == tiff || id == npy; }

bool holds_type(ImageContainer id, PixelType type) {
  if (holds_anything(id) || id == fits) return true;
  if (id == pfm) return type == PixelType::f32;
  return type == PixelType::u8 || (type == PixelType::u16 && id != jpeg);
}

/// For a type that the container does not hold.
PixelType nearest_type(ImageContainer id, PixelType type) {
  if (id == pfm) return PixelType::f32;
  return id == jpeg || bytes_of(type) == 1 ? PixelType::u8 : PixelType::u16;
}

/// What the container cannot hold of the picture, its type of sample aside.
std::optional<std::string> obstacle(const Container& container, const ImageInfo& info) {
  const ImageContainer id = container.id;
  if (std::max(info.width, info.height) > container.longest_side) {
    return fmt::format("a side of over {} pixels", container.longest_side);
  }
  if (info.planes() > 1 && !container.holds_stacks) return fmt::format("a stack of {} planes", info.planes());
  if (holds_anything(id)) return std::nullopt;
  if (info.colour_model == ColourModel::cmyk) return "CMYK";
  const int colours = info.colour_channels();
  if (id != fits && colours != 1 && colours != 3)
    return fmt::format("{} channels that are not alpha", colours);
  if (info.has_alpha && id != png) return "alpha";
  if (id == pgm && colours == 3) return "colour";
  if (id == ppm && colours == 1) return "a grey picture";
  return std::nullopt;
}

/// Such as ".png, .tif or .npy". The last holds every picture.
std::string extensions_that_hold(const ImageInfo& info) {
  std::vector<std::string_view> others;
  const bool is_stack = info.planes() > 1;
  for (const Container& container : kContainers) {
    const ImageContainer id = container.id;
    // PNM would lose a stack's axes, and for one plane FITS is for those who already have it.
    const bool suits = is_stack ? id == tiff || id == fits : id != fits && id != npy && id != pnm;
    if (suits && holds_type(id, info.type) && !obstacle(container, info))
      others.push_back(container.extension);
  }
  return others.empty() ? ".npy" : fmt::format("{} or .npy", fmt::join(others, ", "));
}

void set_type(ImageInfo& info, PixelType type) {
  if (type != info.type) info.maximum.reset();
  info.type = type;
  info.wide_integer.reset();
}

}  // namespace

ImageContainer container_of(const std::filesystem::path& path) {
  if (path == "-" || is_untyped_stream(path)) return pnm;
  const std::string extension = extension_of(path);
  if (extension == ".jpeg") return jpeg;
  if (extension == ".tiff") return tiff;
  if (extension == ".fit" || extension == ".fts") return fits;
  const auto* found = std::ranges::find(kContainers, extension, &Container::extension);
  if (found != kContainers.end()) return found->id;
  fail(ErrorCode::unsupported,
       "{}: the extension names no type of picture that can be written; use .png, .tif, .jpg, .pgm, .ppm, "
       ".pnm, .pfm, .fits or .npy",
       output_name(path));
}

ImageOutput plan_image_output(const std::filesystem::path& path, const ImageInfo& source,
                              std::optional<PixelType> format, bool normalized) {
  const std::string name = output_name(path);
  if (path == "-" && isatty(STDOUT_FILENO) != 0) {
    fail(ErrorCode::input_output, "{}: is a terminal; pipe the picture to a program, or name a file", name);
  }
  ImageOutput output{.container = container_of(path), .info = source};
  const Container& container = *std::ranges::find(kContainers, output.container, &Container::id);
  ImageInfo& info = output.info;
  if (format || normalized) set_type(info, format.value_or(info.type));
  // A normalised result has no units left to keep, and only PNM could say that white is less than the type's
  // highest.
  if (normalized && container.id != pnm && container.id != pgm && container.id != ppm) info.maximum.reset();

  if (const auto what = obstacle(container, info)) {
    fail(ErrorCode::unsupported, "{}: {} cannot hold {}; write {}", name, container.name, *what,
         extensions_that_hold(info));
  }
  if (!holds_type(container.id, info.type)) {
    const PixelType nearest = nearest_type(container.id, info.type);
    if (format) {
      fail(ErrorCode::unsupported, "{}: {} cannot hold {} samples; write {}, or use --format {}", name,
           container.name, sample_name(info), extensions_that_hold(info), name_of(nearest));
    }
    if (!is_float(nearest) && !normalized) {
      fail(ErrorCode::unsupported,
           "{}: {} cannot hold the range of {} samples; write {}, or use --normalize to fit the values into "
           "{}, or --format {} to keep those that it holds",
           name, container.name, sample_name(info), extensions_that_hold(info), name_of(nearest),
           name_of(nearest));
    }
    set_type(info, nearest);
  }
  const bool is_ome = container.id == tiff && extension_of(path.stem()) == ".ome";
  plan_metadata(output, is_ome ? "OME-TIFF" : container.name,
                {.name = name,
                 .is_ome = is_ome,
                 .same_levels = !normalized && info.type == source.type,
                 .same_units = !normalized});
  return output;
}

}  // namespace bandwright::internal
