#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "bandwright/precision.h"

namespace bandwright::internal {

/// Little-endian samples. `s24` is packed in three bytes. An integer's full scale is 2^(bits - 1).
enum class SampleFormat : std::uint8_t { s16, s24, s32, f32, f64 };

constexpr int bytes_of(SampleFormat format) {
  switch (format) {
    case SampleFormat::s16: return 2;
    case SampleFormat::s24: return 3;
    case SampleFormat::f64: return 8;
    default: return 4;
  }
}

constexpr bool is_float(SampleFormat format) {
  return format == SampleFormat::f32 || format == SampleFormat::f64;
}

constexpr SampleFormat format_of(Precision precision) {
  return precision == Precision::float32 ? SampleFormat::f32 : SampleFormat::f64;
}

constexpr int bytes_of(Precision precision) { return bytes_of(format_of(precision)); }

std::string_view name_of(SampleFormat format);
/// "single" or "double".
std::string_view name_of(Precision precision);
std::optional<SampleFormat> parse_sample_format(std::string_view name);

}  // namespace bandwright::internal
