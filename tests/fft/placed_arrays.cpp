#include "fft/placed_arrays.h"

#include <algorithm>
#include <cstring>

#include "fft/problems.h"

namespace bandwright::internal::testing {
namespace {

// Reals made of this byte are enormous, so that reading one spoils the result.
constexpr std::byte kSentinel{0x7E};
// It leaves arrays aligned for a complex number, but not for a vector.
constexpr Index kMarginReals = 34;

int parts_of(Storage storage) { return storage == Storage::real ? 1 : 2; }

template <class T>
void write(std::byte* to, long double value) {
  const auto rounded = static_cast<T>(value);
  std::memcpy(to, &rounded, sizeof(T));
}

template <class T>
long double read(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

}  // namespace

PlacedArrays::Side::Side(const std::vector<Index>& array_lengths, const ArrayLayout& layout, Index real_bytes)
    : lengths(array_lengths),
      storage(layout.storage),
      shape(lengths.begin(), lengths.end()),
      strides(layout.strides.begin(), layout.strides.end()),
      element_bytes(storage == Storage::interleaved ? 2 * real_bytes : real_bytes),
      offsets{0} {
  for (std::size_t axis = lengths.size(); axis-- > 0;) {
    const Index inner = std::ssize(offsets);
    offsets.resize(inner * lengths[axis]);
    for (Index i = inner; i < std::ssize(offsets); ++i)
      offsets[i] = offsets[i - inner] + strides[axis] * element_bytes;
  }
}

PlacedArrays::PlacedArrays(const FftProblem& problem, const Array& input)
    : real_bytes_(problem.shape.precision == kSingle ? sizeof(float) : sizeof(double)),
      input_(input_lengths(problem), problem.input, real_bytes_),
      output_(output_lengths(problem), problem.output, real_bytes_) {
  const auto add_block_for = [&](const Side& side) {
    const auto [lowest, highest] = std::ranges::minmax(side.offsets);
    const Index margin = kMarginReals * real_bytes_;
    const std::vector part(highest + side.element_bytes - lowest + 2 * margin, kSentinel);
    blocks_.push_back({std::vector(side.storage == Storage::split ? 2 : 1, part), margin - lowest});
  };
  // In place, the spectrum is never the smaller.
  if (!problem.in_place || problem.inverse) add_block_for(input_);
  if (!problem.in_place || !problem.inverse) add_block_for(output_);

  const auto store = real_bytes_ == sizeof(float) ? write<float> : write<double>;
  for (std::size_t i = 0; i < input_.offsets.size(); ++i) {
    store(address(input_, input_block(), i, 0), input.values.at(i).real());
    if (parts_of(input_.storage) == 2) store(address(input_, input_block(), i, 1), input.values[i].imag());
  }
  if (!problem.in_place) original_input_ = input_block();
}

Array PlacedArrays::take_output() {
  Array output{output_.lengths};
  const auto load = real_bytes_ == sizeof(float) ? read<float> : read<double>;
  for (std::size_t i = 0; i < output.values.size(); ++i) {
    output.values[i].real(load(address(output_, output_block(), i, 0)));
    if (parts_of(output_.storage) == 2) output.values[i].imag(load(address(output_, output_block(), i, 1)));
  }
  erase(output_, output_block());
  if (blocks_.size() == 1) {
    erase(input_, input_block());
  } else {
    EXPECT_TRUE(input_block().parts == original_input_.parts) << "the input has changed";
  }
  for (const std::vector<std::byte>& part : output_block().parts)
    EXPECT_TRUE(part == std::vector(part.size(), kSentinel)) << "something wrote outside the output";
  return output;
}

CallerArray PlacedArrays::caller_array(const Side& side, Block& block) {
  return {.data = &block.parts.front()[block.origin],
          .imaginary = side.storage == Storage::split ? &block.parts.back()[block.origin] : nullptr,
          .storage = side.storage,
          .shape = side.shape,
          .strides = side.strides};
}

std::byte* PlacedArrays::address(const Side& side, Block& block, std::size_t element, int part) const {
  const Index offset = block.origin + side.offsets[element];
  return side.storage == Storage::split ? &block.parts[part][offset]
                                        : &block.parts[0][offset + part * real_bytes_];
}

void PlacedArrays::erase(const Side& side, Block& block) {
  for (std::vector<std::byte>& part : block.parts) {
    for (const Index offset : side.offsets)
      std::fill_n(&part[block.origin + offset], side.element_bytes, kSentinel);
  }
}

}  // namespace bandwright::internal::testing
