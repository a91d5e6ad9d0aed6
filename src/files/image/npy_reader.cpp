#include <algorithm>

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

class NpyImageReader final : public ImageReader {
 public:
  explicit NpyImageReader(InputFile file) : ImageReader(file.name()), array_(std::move(file)) {
    set_info(info_of(array_));
    if (info().stack.empty() || info().width > 4) return;
    warn(
        fmt::format("shape {} is read as planes of {} rows and {} columns; if the last axis holds "
                    "channels, move it first with numpy.moveaxis(array, -1, 0)",
                    shape_text(array_.header().shape), info().height, info().width));
  }

 private:
  void read_plane(Index plane, std::span<std::byte> to) override {
    if (array_.header().fortran_order && !info().is_vector) {
      gather(plane, to);
    } else {
      read_elements(plane * info().height * info().width, to);
    }
  }

  void read_elements(Index first, std::span<std::byte> to) {
    const NumberType type = array_.header().type;
    array_.seek(first);
    if (type.is_floating()) {
      if (info().type == f32) {
        array_.read(samples_in<float>(to), 1);
      } else {
        array_.read(samples_in<double>(to), 1);
      }
      return;
    }
    array_.read_bytes(to);
    if (type.big_endian) swap_byte_order(to, type.bytes);
    if (type.kind == Kind::boolean) {
      for (std::byte& truth : to) truth = std::min(truth, std::byte{1});
    }
    if (const auto wide = info().wide_integer) integers_to_doubles(name(), *wide, to);
  }

  /// In Fortran's order every plane is spread over the whole file, which is therefore held.
  void gather(Index plane, std::span<std::byte> to) {
    if (!whole_) {
      Image whole(info(), name());
      read_elements(0, whole.bytes());
      whole_ = std::move(whole);
    }
    const std::vector<Index> strides = array_.header().strides();
    const std::vector<Index>& stack = info().stack;
    Index first = 0;
    for (std::size_t axis = stack.size(); axis-- > 0; plane /= stack[axis])
      first += plane % stack[axis] * strides[axis];
    gather_plane({&whole_->bytes()[first * bytes_of(info().type)], strides[stack.size()], strides.back()},
                 info(), to.data());
    // A lone plane is seldom read again, and its copy would double the memory that it takes.
    if (info().planes() == 1) whole_.reset();
  }

  NpyReader array_;
  std::optional<Image> whole_;
};

}  // namespace

std::unique_ptr<ImageReader> open_npy_image(InputFile file) {
  return std::make_unique<NpyImageReader>(std::move(file));
}

}  // namespace bandwright::internal
