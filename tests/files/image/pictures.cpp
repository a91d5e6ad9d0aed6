#include "files/image/pictures.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "files/byte_order.h"

namespace bandwright::internal {

Image noise_picture(const ImageInfo& info) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> any(std::max(lowest_of(info.type), -5e9),
                                             info.maximum.value_or(std::min(highest_of(info.type), 5e9)));
  std::vector<double> values(info.samples());
  for (double& value : values) value = any(random);
  return picture_of(info, values);
}

Image ramp_picture(const ImageInfo& info) {
  std::vector<double> values;
  for (Index i = 0; i < info.samples(); ++i) {
    const Index x = i / info.channels % info.width, y = i / info.channels / info.width;
    values.push_back(static_cast<double>(20 * (i % info.channels) + x + 2 * y));
  }
  return picture_of(info, values);
}

Image picture_of(const ImageInfo& info, const std::vector<double>& values) {
  Image image(info, "picture");
  with_pixel_type(info.type, [&]<class Sample>(Sample) {
    auto* samples = reinterpret_cast<Sample*>(image.bytes().data());
    for (Index i = 0; i < info.samples(); ++i) samples[i] = static_cast<Sample>(values.at(i));
  });
  return image;
}

std::vector<double> values_of(const Image& image) {
  return with_pixel_type(image.info().type, [&]<class Sample>(Sample) {
    const auto* samples = reinterpret_cast<const Sample*>(image.bytes().data());
    return std::vector<double>(samples, samples + image.info().samples());
  });
}

double largest_difference(const Image& one, const Image& other) {
  const std::vector<double> first = values_of(one), second = values_of(other);
  EXPECT_EQ(first.size(), second.size());
  double largest = 0;
  for (std::size_t i = 0; i < first.size(); ++i)
    largest = std::max(largest, std::abs(first[i] - second.at(i)));
  return largest;
}

std::vector<std::byte> icc_profile(std::string_view space) {
  // Longer than one JPEG marker, and odd, which version 2 allows.
  constexpr int kSize = 70'001;
  std::string bytes(132, '\0');
  bytes.replace(0, 4, big_endian(kSize, 4));
  bytes.replace(8, 16, "\2\0\0\0mntr"s.append(space).append("XYZ "));
  bytes.replace(36, 4, "acsp");
  bytes.replace(68, 12, big_endian(0xF6D6, 4) + big_endian(0x10000, 4) + big_endian(0xD32D, 4));
  std::mt19937 random(7);
  while (bytes.size() < kSize) bytes += static_cast<char>(random());
  return {as_bytes(bytes).begin(), as_bytes(bytes).end()};
}

std::vector<double> as_shown(const Image& stored, int orientation) {
  // The sides on which the first row and the first column are shown.
  const std::string sides = std::array{"TL", "TR", "BR", "BL", "LT", "RT", "RB", "LB"}.at(orientation - 1);
  const Index rows = stored.info().height, columns = stored.info().width;
  const std::vector<double> values = values_of(stored);
  std::vector<double> shown(values.size());
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      const Index r = sides[0] == 'T' || sides[0] == 'L' ? row : rows - 1 - row;
      const Index c = sides[1] == 'T' || sides[1] == 'L' ? column : columns - 1 - column;
      shown[sides[0] == 'T' || sides[0] == 'B' ? r * columns + c : c * rows + r] =
          values[row * columns + column];
    }
  }
  return shown;
}

LoadedImage read_image(InputFile file) {
  const std::unique_ptr<ImageReader> reader = open_image(std::move(file));
  LoadedImage loaded{Image(reader->info(), reader->name()), reader->warnings()};
  reader->read(0, reader->info().planes(), loaded.image.bytes());
  return loaded;
}

void write_image(OutputFile& file, const ImageOutput& output, const Image& image) {
  const auto writer = create_image(file, output);
  writer->write(image.bytes());
  writer->commit();
}

Image read_picture(const Path& path) { return read_image(InputFile(path)).image; }

Path write_picture(const Path& path, const Image& image) {
  const ImageOutput output = plan_image_output(path, image.info(), {});
  OutputFile file(path);
  write_image(file, output, image);
  return path;
}

std::string error_of_picture(const Path& path) {
  const std::string message = error_of([&] { read_picture(path); });
  EXPECT_THAT(message, StartsWith(path.string() + ": "));
  return message;
}

}  // namespace bandwright::internal
