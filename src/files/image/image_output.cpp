// What each container can hold, and so what becomes of a result in it.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/fail.h"
#include "files/byte_order.h"
#include "files/file_name.h"
#include "files/image/image_file.h"
#include "files/image/whole_resolution.h"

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
    {npy, "a .npy file", ".npy", kAnySide, true},
    {pnm, "PNM", ".pnm", kAnySide, true},
});

bool holds_anything(ImageContainer id) { return id == tiff || id == npy; }

bool holds_type(ImageContainer id, PixelType type) {
  if (holds_anything(id)) return true;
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
  if (colours != 1 && colours != 3) return fmt::format("{} channels that are not alpha", colours);
  if (info.has_alpha && id != png) return "alpha";
  if (id == pgm && colours == 3) return "colour";
  if (id == ppm && colours == 1) return "a grey picture";
  return std::nullopt;
}

/// Such as ".png, .tif or .npy". The last holds every picture.
std::string extensions_that_hold(const ImageInfo& info) {
  std::vector<std::string_view> others;
  for (const Container& container : kContainers) {
    if (container.id == npy) break;
    if (holds_type(container.id, info.type) && !obstacle(container, info))
      others.push_back(container.extension);
  }
  return others.empty() ? ".npy" : fmt::format("{} or .npy", fmt::join(others, ", "));
}

void set_type(ImageInfo& info, PixelType type) {
  if (type != info.type) info.maximum.reset();
  info.type = type;
  info.wide_integer.reset();
}

/// Programs that know no resolution write 72 or 96 dots per inch.
bool is_informative(const Resolution& resolution) {
  if (resolution.x != resolution.y) return true;
  if (resolution.unit == Resolution::Unit::none) return resolution.x != 1;
  const double per_inch = std::round(resolution.x * (resolution.unit == Resolution::Unit::inch ? 1 : 2.54));
  return per_inch != 72 && per_inch != 96;
}

bool holds_resolution(ImageContainer id, const Resolution& resolution) {
  return id == tiff || (id == png && png_resolution(resolution)) ||
         (id == jpeg && jpeg_resolution(resolution));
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

/// Takes from `output.info` what the container cannot keep, and warns of what matters.
void drop_the_rest(ImageOutput& output, const Container& container, std::string_view name) {
  const ImageContainer id = container.id;
  ImageInfo& info = output.info;
  const auto warn = [&](std::string_view what, std::string_view remedy) {
    output.warnings.push_back(fmt::format("{}: {} does not keep {}; {}", name, container.name, what, remedy));
  };
  if (id != png) {
    if (has_unusual_gamma(info)) warn("the input's gamma", "write .png to keep it");
    info.png_colour_chunks.clear();
  }
  if (!info.icc_profile.empty() && !holds_profile(id, info)) {
    warn("the input's ICC profile", "write .tif to keep it");
    info.icc_profile.clear();
  }
  if (info.resolution && !holds_resolution(id, *info.resolution)) {
    if (is_informative(*info.resolution)) warn("the input's resolution", "write .tif to keep it");
    info.resolution.reset();
  }
  // `maximum` stays, since it still bounds the values.
  if (info.maximum && (id == png || id == jpeg || id == tiff)) {
    warn(fmt::format("{} as the value of white", *info.maximum),
         "the values are not rescaled, so viewers may show them dark");
  }
  if (info.premultiplied && id == png) warn("premultiplied alpha as such", "write .tif to keep it");
  if (id != npy && std::ranges::count_if(info.stack, [](Index length) { return length > 1; }) > 1) {
    warn("the axes of a stack, only its planes in order", "write .npy to keep them");
  }
}

}  // namespace

ImageContainer container_of(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  // Such as /dev/null, or the /dev/fd/63 of a shell's process substitution.
  std::error_code ignored;
  if (path == "-" || (extension.empty() && std::filesystem::is_other(path, ignored))) return pnm;
  if (extension == ".jpeg") return jpeg;
  if (extension == ".tiff") return tiff;
  const auto* found = std::ranges::find(kContainers, extension, &Container::extension);
  if (found != kContainers.end()) return found->id;
  fail(ErrorCode::unsupported,
       "{}: the extension names no type of picture that can be written; use .png, .tif, .jpg, .pgm, .ppm, "
       ".pnm, .pfm or .npy",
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
           "{}, or "
           "--format {} to keep those that it holds",
           name, container.name, sample_name(info), extensions_that_hold(info), name_of(nearest),
           name_of(nearest));
    }
    set_type(info, nearest);
  }
  drop_the_rest(output, container, name);
  return output;
}

}  // namespace bandwright::internal
