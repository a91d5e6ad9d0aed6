#include "image/placed_pictures.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace bandwright::internal::testing {
namespace {

// Floats made of this byte are enormous, so that reading one spoils the result.
constexpr std::byte kSentinel{0x7E};
// It leaves a picture aligned for one pixel, but not for two.
constexpr Index kMarginPixels = 67;

void write_pixel(std::byte* to, PixelType type, double value) {
  with_pixel_type(type, [&]<class T>(T) {
    const auto pixel = static_cast<T>(value);
    std::memcpy(to, &pixel, sizeof pixel);
  });
}

double read_pixel(const std::byte* from, PixelType type) {
  return with_pixel_type(type, [&](auto pixel) {
    std::memcpy(&pixel, from, sizeof pixel);
    return static_cast<double>(pixel);
  });
}

}  // namespace

PlacedPictures::Block::Block(const std::vector<Index>& array_lengths, PixelLayout array_layout)
    : lengths(array_lengths), layout(std::move(array_layout)) {
  Index before = kMarginPixels, after = kMarginPixels;
  for (std::size_t axis = 0; axis < lengths.size(); ++axis)
    (layout.strides[axis] < 0 ? before : after) += (lengths[axis] - 1) * std::abs(layout.strides[axis]);
  origin = before * bytes_of(layout.type);
  bytes.assign((before + 1 + after) * bytes_of(layout.type), kSentinel);
}

void PlacedPictures::Block::for_each_pixel(const std::function<void(std::byte*)>& visit) {
  const Index pixel_bytes = bytes_of(layout.type);
  const auto walk = [&](const auto& self, std::size_t axis, Index offset) -> void {
    if (axis == lengths.size()) {
      visit(&bytes[origin + offset * pixel_bytes]);
      return;
    }
    for (Index i = 0; i < lengths[axis]; ++i) self(self, axis + 1, offset + i * layout.strides[axis]);
  };
  walk(walk, 0, 0);
}

PlacedPictures::PlacedPictures(const ImageProblem& problem, const Picture& input) {
  blocks_.emplace_back(problem.lengths, problem.input);
  auto value = input.values.begin();
  blocks_.front().for_each_pixel([&](std::byte* pixel) { write_pixel(pixel, problem.input.type, *value++); });
  if (problem.in_place) return;
  original_input_ = blocks_.front().bytes;
  blocks_.emplace_back(problem.lengths, problem.output);
}

Picture PlacedPictures::take_output() {
  Block& block = blocks_.back();
  Picture output{block.lengths};
  auto value = output.values.begin();
  block.for_each_pixel([&](std::byte* pixel) {
    *value++ = read_pixel(pixel, block.layout.type);
    std::fill_n(pixel, bytes_of(block.layout.type), kSentinel);
  });
  EXPECT_EQ(std::ranges::count(block.bytes, kSentinel), std::ssize(block.bytes))
      << "something wrote outside the output";
  EXPECT_TRUE(blocks_.size() == 1 || blocks_.front().bytes == original_input_) << "the input has changed";
  return output;
}

}  // namespace bandwright::internal::testing
