#include "core/reals.h"

namespace bandwright::internal {

std::vector<std::byte> to_bytes(std::span<const double> values, Precision precision) {
  std::vector<float> rounded;
  std::span<const std::byte> bytes = std::as_bytes(values);
  if (precision == Precision::float32) {
    rounded.assign(values.begin(), values.end());
    bytes = std::as_bytes(std::span(rounded));
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace bandwright::internal
