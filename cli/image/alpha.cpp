#include "alpha.h"

#include <algorithm>
#include <cmath>

#include "samples.h"

namespace bandwright::cli {

using namespace internal;

void copy_alpha(std::span<const std::byte> from, const ImageInfo& from_info, std::span<std::byte> to,
                const ImageInfo& to_info) {
  if (!from_info.has_alpha) return;
  const Index channels = from_info.channels;
  const double was_opaque = full_scale_of(from_info);
  const double opaque = full_scale_of(to_info);
  const double lowest = lowest_of(to_info.type);
  with_samples(from, from_info.type, [&](auto source) {
    with_samples(to, to_info.type, [&]<class T>(std::span<T> target) {
      for (Index i = channels - 1; i < std::ssize(target); i += channels) {
        const double alpha = source[i] / was_opaque * opaque;
        // fmin also makes a NaN opaque.
        target[i] = static_cast<T>(
            std::is_integral_v<T> ? std::rint(std::max(lowest, std::fmin(alpha, opaque))) : alpha);
      }
    });
  });
}

}  // namespace bandwright::cli
