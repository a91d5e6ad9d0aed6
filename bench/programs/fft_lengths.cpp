#include "fft_lengths.h"

#include "core/fail.h"
#include "measurement.h"

namespace bandwright::bench {
namespace {

using internal::fail;

constexpr int kLargestExponent = 30;

std::vector<std::size_t> powers_of_two(int first, int last) {
  std::vector<std::size_t> lengths;
  for (int exponent = first; exponent <= last; ++exponent) lengths.push_back(std::size_t{1} << exponent);
  return lengths;
}

}  // namespace

std::vector<std::size_t> parse_lengths(const std::string& text) {
  if (text == "C5") return {256, 1024, 4096, 16384, 65536, 1 << 20, 1 << 24, 48000, 65537};
  if (text == "G6") return powers_of_two(6, 14);
  if (text == "G7") return powers_of_two(15, 26);
  if (text == "G9") return {4099, 44100, 48000, 65537, 1000000, 1000003};

  const bool is_power = text.starts_with("2^");
  const std::int64_t number = parse_count(is_power ? text.substr(2) : text);
  // The peers' plain interfaces take an int.
  if (number > (is_power ? kLargestExponent : 1 << kLargestExponent))
    fail(ErrorCode::invalid_argument, "the length {} is above 2^{}", text, kLargestExponent);
  return {is_power ? std::size_t{1} << number : static_cast<std::size_t>(number)};
}

}  // namespace bandwright::bench
