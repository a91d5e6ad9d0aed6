// The types of the elements of an array in a file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace bandwright::internal {

struct NumberType {
  enum class Kind : std::uint8_t { boolean, signed_integer, unsigned_integer, real, complex };

  Kind kind = Kind::real;
  int bytes = 4;  ///< Of a whole element, so of both parts of a complex one.
  bool big_endian = false;

  [[nodiscard]] bool is_complex() const { return kind == Kind::complex; }
  [[nodiscard]] bool is_floating() const { return kind == Kind::real || is_complex(); }
  [[nodiscard]] int parts() const { return is_complex() ? 2 : 1; }
  [[nodiscard]] int part_bytes() const { return bytes / parts(); }
  bool operator==(const NumberType&) const = default;
};

/// NumPy's name, such as "uint8" or "complex64".
std::string name_of(NumberType type);

/// Whether `convert_numbers` takes it. Floats wider than a double must be this machine's long double.
bool is_convertible(NumberType type);

/// Rounds `elements`, at any alignment, to `float`, `double` or `long double`. Each gives `parts` values:
/// 1, which a complex type does not allow, or 2 for its real and imaginary parts.
template <class Real>
void convert_numbers(std::span<const std::byte> elements, NumberType type, int parts, Real* values);

}  // namespace bandwright::internal
