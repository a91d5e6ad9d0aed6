#include "files/image/image_faults.h"

#include <tuple>

#include "core/fail.h"

namespace bandwright::internal {

void require_plausible(const InputFile& file, const ImageInfo& info, double least_bytes) {
  const auto size = file.size();
  if (!size || least_bytes <= static_cast<double>(*size)) return;
  fail_truncated(file, fmt::format("its {} bytes cannot hold the {}x{} pixels that its header claims", *size,
                                   info.width, info.height));
}

void read_pixels(InputFile& file, std::span<std::byte> bytes) {
  const Index count = file.read(bytes);
  if (count == std::ssize(bytes)) return;
  fail_truncated(file, fmt::format("it holds {} of its {} bytes of pixels", count, bytes.size()));
}

void fail_unreadable(const InputFile& file, std::string_view what, std::string_view remedy) {
  fail(ErrorCode::unsupported, "{}: is {}, which cannot be read; {}", file.name(), what, remedy);
}

void require_alike(const InputFile& file, std::string_view part, Index number, const ImageInfo& first,
                   const ImageInfo& other) {
  const auto shape = [](const ImageInfo& info) {
    return std::tie(info.height, info.width, info.channels, info.type, info.maximum, info.wide_integer);
  };
  const auto meaning = [](const ImageInfo& info) {
    return std::tie(info.has_alpha, info.premultiplied, info.colour_model);
  };
  if (shape(first) == shape(other) && meaning(first) == meaning(other)) return;
  fail(ErrorCode::unsupported,
       "{0}: is not a stack: {1} {2} {3}, but the first is {4}; save each {1} by itself", file.name(), part,
       number, shape(first) == shape(other) ? "has other kinds of channel" : "is " + describe_plane(other),
       describe_plane(first));
}

}  // namespace bandwright::internal
