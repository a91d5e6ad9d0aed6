#include <algorithm>
#include <deque>

#include "core/fail.h"
#include "files/image/image_faults.h"
#include "files/image/pnm_scanner.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"

namespace bandwright::internal {
namespace {

struct Header {
  ImageInfo info;
  bool is_plain = false;
  bool is_bitmap = false;  ///< A PBM, where 1 is black.
  Index maxval = 255;
};

Header read_header(PnmScanner& scanner, char kind) {
  Header header{.is_plain = kind <= '3', .is_bitmap = kind == '1' || kind == '4'};
  ImageInfo& info = header.info;
  info.channels = kind == '3' || kind == '6' ? 3 : 1;
  info.width = scanner.side("its width");
  info.height = scanner.side("its height");
  if (!header.is_bitmap) header.maxval = scanner.number("its maxval", 1, 65535);
  info.type = header.maxval > 255 ? PixelType::u16 : PixelType::u8;
  if (header.maxval != 255 && header.maxval != 65535) info.maximum = header.maxval;
  scanner.end_header();
  return header;
}

double least_bytes(const Header& header) {
  const ImageInfo& info = header.info;
  const double samples = static_cast<double>(info.width) * static_cast<double>(info.height) * info.channels;
  return header.is_bitmap ? samples / 8 : samples * bytes_of(info.type);
}

void read_packed_bits(InputFile& file, Image& image) {
  const Index width = image.info().width, packed_row = divide_up(width, 8);
  const std::span<std::byte> pixels = image.bytes();
  read_pixels(file, pixels.first(packed_row * image.info().height));
  // From the end, so that no pixel replaces bits that are still needed.
  for (Index y = image.info().height; y-- > 0;) {
    for (Index x = width; x-- > 0;) {
      const bool black = (std::to_integer<int>(pixels[y * packed_row + x / 8]) & 0x80 >> x % 8) != 0;
      pixels[y * width + x] = black ? std::byte{0} : std::byte{255};
    }
  }
}

template <class Sample>
void read_samples(InputFile& file, PnmScanner& scanner, const Header& header, Image& image) {
  const std::span<Sample> samples = samples_in<Sample>(image.bytes());
  if (header.is_plain) {
    for (Sample& sample : samples) sample = scanner.number("a sample", 0, header.maxval);
    return;
  }
  read_pixels(file, image.bytes());
  swap_byte_order(image.bytes(), sizeof(Sample));
  if (!header.info.maximum) return;
  Sample highest = 0;
  for (const Sample sample : samples) highest = std::max(highest, sample);
  if (highest <= header.maxval) return;
  fail_damaged(file, fmt::format("a sample is {}, above its maxval of {}", highest, header.maxval));
}

Image read_plane(InputFile& file, PnmScanner& scanner, const Header& header) {
  require_plausible(file, header.info, least_bytes(header));
  Image image(header.info, file.name());
  if (header.is_bitmap && header.is_plain) {
    for (std::byte& pixel : image.bytes()) pixel = scanner.bit("a pixel") ? std::byte{0} : std::byte{255};
  } else if (header.is_bitmap) {
    read_packed_bits(file, image);
  } else if (header.info.type == PixelType::u8) {
    read_samples<std::uint8_t>(file, scanner, header, image);
  } else {
    read_samples<std::uint16_t>(file, scanner, header, image);
  }
  return image;
}

/// Frees each plane as it goes, so that the memory in use barely grows.
Image stacked(std::deque<Image> planes, const std::string& subject) {
  if (planes.size() == 1) return std::move(planes.front());
  ImageInfo info = planes.front().info();
  info.stack = {std::ssize(planes)};
  Image stack(info, subject);
  for (auto next = stack.bytes().begin(); !planes.empty(); planes.pop_front()) {
    next = std::ranges::copy(planes.front().bytes(), next).out;
  }
  return stack;
}

}  // namespace

LoadedImage read_pnm(InputFile& file) {
  PnmScanner scanner(file);
  std::deque<Image> planes;
  while (scanner.skip_space() != PnmScanner::kEnd) {
    const char kind = scanner.mark();
    // To ignore the surplus would be to misread a file whose width or maxval is wrong.
    if (kind < '1' || kind > '6') fail_damaged(file, "it holds more pixels than its header says");
    const Header header = read_header(scanner, kind);
    if (!planes.empty())
      require_alike(file, "image", std::ssize(planes) + 1, planes.front().info(), header.info);
    planes.push_back(read_plane(file, scanner, header));
  }
  return {stacked(std::move(planes), file.name())};
}

}  // namespace bandwright::internal
