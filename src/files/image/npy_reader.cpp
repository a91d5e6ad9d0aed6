#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "files/image/orientation.h"
#include "files/image/readers.h"
#include "files/image/sample_bytes.h"
#include "files/npy_file.h"

namespace bandwright::internal {
namespace {

using Kind = NumberType::Kind;
using enum PixelType;

PixelType pixel_type_for(NumberType type) {
  if (type.bytes >= 8) return f64;
  if (type.kind == Kind::real) return f32;
  return integer_type(8 * type.bytes, type.kind == Kind::signed_integer);
}

ImageInfo info_of(const NpyReader& reader) {
  const NpyHeader& header = reader.header();
  const std::vector<Index>& shape = header.shape;
  if (header.type.is_complex()) {
    fail(ErrorCode::unsupported, "{}: holds {} numbers, but a picture is real; save a part, or the magnitude",
         reader.name(), name_of(header.type));
  }
  if (shape.empty() || header.elements() == 0) {
    fail(ErrorCode::invalid_data, "{}: has shape {}, but a picture needs rows and columns", reader.name(),
         shape_text(shape));
  }
  ImageInfo info{.height = 1, .width = shape.back(), .type = pixel_type_for(header.type)};
  info.is_vector = shape.size() == 1;
  if (!info.is_vector) {
    info.height = shape[shape.size() - 2];
    info.stack.assign(shape.begin(), shape.end() - 2);
  }
  if (info.type == f64 && !header.type.is_floating()) {
    info.wide_integer = header.type.kind == Kind::signed_integer ? WideInteger::s64 : WideInteger::u64;
  }
  return info;
}

void read_elements(NpyReader& reader, Image& image) {
  const NumberType type = reader.header().type;
  if (type.is_floating()) {
    if (image.info().type == f32) {
      reader.read(samples_in<float>(image.bytes()), 1);
    } else {
      reader.read(samples_in<double>(image.bytes()), 1);
    }
    return;
  }
  reader.read_bytes(image.bytes());
  if (type.big_endian) swap_byte_order(image.bytes(), type.bytes);
  if (type.kind == Kind::boolean) {
    for (std::byte& truth : image.bytes()) truth = std::min(truth, std::byte{1});
  }
  if (const auto wide = image.info().wide_integer) integers_to_doubles(reader.name(), *wide, image.bytes());
}

/// `stored` has its first axis varying fastest.
Image in_row_order(const Image& stored, const NpyReader& reader) {
  const ImageInfo& info = stored.info();
  const std::vector<Index> strides = reader.header().strides();
  const std::size_t leading = info.stack.size();
  Image image(info, reader.name());
  for (Index plane = 0; plane < info.planes(); ++plane) {
    Index first = 0, rest = plane;
    for (std::size_t axis = leading; axis-- > 0; rest /= info.stack[axis]) {
      first += rest % info.stack[axis] * strides[axis];
    }
    gather_plane({&stored.bytes()[first * bytes_of(info.type)], strides[leading], strides[leading + 1]}, info,
                 &image.bytes()[plane * info.height * row_bytes(info)]);
  }
  return image;
}

}  // namespace

LoadedImage read_npy_image(InputFile& file) {
  NpyReader reader(std::move(file));
  const ImageInfo info = info_of(reader);
  LoadedImage loaded{Image(info, reader.name())};
  read_elements(reader, loaded.image);
  if (reader.header().fortran_order && !info.is_vector) loaded.image = in_row_order(loaded.image, reader);
  if (!info.stack.empty() && info.width <= 4) {
    loaded.warnings.push_back(
        fmt::format("{}: shape {} is read as planes of {} rows and {} columns; if the last axis holds "
                    "channels, move it first with numpy.moveaxis(array, -1, 0)",
                    reader.name(), shape_text(reader.header().shape), info.height, info.width));
  }
  return loaded;
}

}  // namespace bandwright::internal
