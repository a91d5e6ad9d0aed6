#include "alpha.h"

#include <algorithm>
#include <cmath>

#include "samples.h"

namespace bandwright::cli {

using namespace internal;

void copy_alpha(const Image& from, Image& to) {
  if (!from.info().has_alpha) return;
  const Index channels = from.info().channels;
  const double was_opaque = full_scale_of(from.info());
  const double opaque = full_scale_of(to.info());
  const double lowest = lowest_of(to.info().type);
  with_samples(from, [&](auto source) {
    with_samples(to, [&]<class T>(std::span<T> target) {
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
