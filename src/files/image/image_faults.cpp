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

void require_pixels(const InputFile& file, Index held, Index needed) {
  if (held < needed) fail_truncated(file, fmt::format("it holds {} of its {} bytes of pixels", held, needed));
}

void read_pixels(const InputFile& file, Index offset, std::span<std::byte> bytes) {
  require_pixels(file, file.read_at(offset, bytes), std::ssize(bytes));
}

void skip_pixels(InputFile& file, Index bytes) {
  require_pixels(file, *file.size() - file.position(), bytes);
  file.skip(bytes);
}

void require_unchanged(const InputFile& file, const ImageInfo& before, const ImageInfo& now) {
  if (describe_plane(now) != describe_plane(before)) fail_damaged(file, "it changed while it was read");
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
