#pragma once

#include <string>
#include <vector>

#include "files/image/image_file.h"
#include "files/support.h"

namespace bandwright::internal {

using ::testing::ElementsAreArray;
using namespace std::string_literals;

/// Seeded, and over the whole range of an integer type.
Image noise_picture(const ImageInfo& info);
/// Smooth enough for JPEG, and unlike any of its mirror images.
Image ramp_picture(const ImageInfo& info);
Image picture_of(const ImageInfo& info, const std::vector<double>& values);
std::vector<double> values_of(const Image& image);
double largest_difference(const Image& one, const Image& other);

/// Enough of an ICC profile for libpng to accept it. `space` is "GRAY" or "RGB ".
std::vector<std::byte> icc_profile(std::string_view space);

/// The pixels of a grey picture, shown as the TIFF standard words that orientation.
std::vector<double> as_shown(const Image& stored, int orientation);

struct LoadedImage {
  Image image;
  std::vector<std::string> warnings;  ///< Each a line that names the file.
};

/// All planes at once.
LoadedImage read_image(InputFile file);
/// Writes a picture that has `output.info`, and commits `file`.
void write_image(OutputFile& file, const ImageOutput& output, const Image& image);

Image read_picture(const Path& path);
/// Returns `path`.
Path write_picture(const Path& path, const Image& image);
/// Checks that the message names the file.
std::string error_of_picture(const Path& path);

}  // namespace bandwright::internal
