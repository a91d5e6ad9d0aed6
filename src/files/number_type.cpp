#include "files/number_type.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

namespace bandwright::internal {
namespace {

using Kind = NumberType::Kind;

struct Boolean {
  std::uint8_t byte;

  [[nodiscard]] float value() const { return byte != 0 ? 1 : 0; }
};

/// IEEE binary16: a sign, 5 bits of exponent and 10 of fraction.
struct Half {
  std::uint16_t bits;

  [[nodiscard]] float value() const {
    const std::uint32_t exponent = bits >> 10 & 0x1FU;
    const std::uint32_t fraction = bits & 0x3FFU;
    const std::uint32_t wide_exponent = exponent == 0x1F ? 0xFF : exponent + (127 - 15);
    const float magnitude = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                                          : std::bit_cast<float>(wide_exponent << 23 | fraction << 13);
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
  }
};

template <class Stored, class Real>
Real load(const std::byte* from, bool big_endian) {
  std::array<std::byte, sizeof(Stored)> bytes;
  std::memcpy(bytes.data(), from, bytes.size());
  if (big_endian) std::ranges::reverse(bytes);
  Stored stored;
  std::memcpy(&stored, bytes.data(), bytes.size());
  if constexpr (std::is_class_v<Stored>) {
    return stored.value();
  } else {
    return static_cast<Real>(stored);
  }
}

/// Calls `use` with a value of the type in which each part is stored. False if there is no such type.
template <class Use>
bool with_stored_type(NumberType type, Use use) {
  const auto one_of = [&](auto... candidates) {
    return ((type.bytes == type.parts() * int{sizeof candidates} && (use(candidates), true)) || ...);
  };
  switch (type.kind) {
    case Kind::boolean: return one_of(Boolean{});
    case Kind::signed_integer: return one_of(std::int8_t{}, std::int16_t{}, std::int32_t{}, std::int64_t{});
    case Kind::unsigned_integer:
      return one_of(std::uint8_t{}, std::uint16_t{}, std::uint32_t{}, std::uint64_t{});
    case Kind::real: return one_of(Half{}, 0.0F, 0.0, 0.0L);
    default: return one_of(0.0F, 0.0, 0.0L);
  }
}

}  // namespace

std::string name_of(NumberType type) {
  constexpr std::array kNames = {"bool", "int", "uint", "float", "complex"};
  const char* name = kNames.at(static_cast<std::size_t>(type.kind));
  return type == NumberType{Kind::boolean, 1} ? name : fmt::format("{}{}", name, 8 * type.bytes);
}

bool is_convertible(NumberType type) {
  return with_stored_type(type, [](auto) {});
}

template <class Real>
void convert_numbers(std::span<const std::byte> elements, NumberType type, int parts, Real* values) {
  with_stored_type(type, [&]<class Stored>(Stored) {
    const std::size_t count = elements.size() / sizeof(Stored);
    const auto part = [&](std::size_t i) {
      return load<Stored, Real>(elements.data() + i * sizeof(Stored), type.big_endian);
    };
    if (parts == type.parts()) {
      for (std::size_t i = 0; i < count; ++i) values[i] = part(i);
      return;
    }
    for (std::size_t i = 0; i < count; ++i) {
      values[2 * i] = part(i);
      values[2 * i + 1] = 0;
    }
  });
}

template void convert_numbers(std::span<const std::byte>, NumberType, int, float*);
template void convert_numbers(std::span<const std::byte>, NumberType, int, double*);
template void convert_numbers(std::span<const std::byte>, NumberType, int, long double*);

}  // namespace bandwright::internal
