// A source and a sink in memory, and samples to and from bytes by the plainest means.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "run/sink.h"
#include "run/source.h"
#include "support/signals.h"

namespace bandwright::internal::testing {

inline double full_scale(SampleFormat format) {
  return is_float(format) ? 1 : std::ldexp(1, 8 * bytes_of(format) - 1);
}

/// Interleaves, and rounds samples that are within range.
inline std::vector<std::byte> to_frames(const Signal& signal, SampleFormat format) {
  const int width = bytes_of(format);
  std::vector<std::byte> bytes(signal.samples.size() * width);
  for (Index i = 0; i < std::ssize(signal.samples); ++i) {
    const double sample = signal.at(i % signal.channels, i / signal.channels);
    const auto single = static_cast<float>(sample);
    const std::int64_t integer = is_float(format) ? 0 : std::llrint(sample * full_scale(format));
    const void* from = &integer;
    if (format == SampleFormat::f32) from = &single;
    if (format == SampleFormat::f64) from = &sample;
    std::memcpy(&bytes[i * width], from, width);
  }
  return bytes;
}

inline Signal from_frames(const std::vector<std::byte>& bytes, Index channels, SampleFormat format) {
  const int width = bytes_of(format);
  Signal signal{channels, std::ssize(bytes) / width / channels};
  for (Index i = 0; i < std::ssize(signal.samples); ++i) {
    std::int64_t top = 0;
    std::memcpy(reinterpret_cast<std::byte*>(&top + 1) - width, &bytes[i * width], width);
    double sample = std::ldexp(static_cast<double>(top), -63);
    if (format == SampleFormat::f32) sample = std::bit_cast<float>(static_cast<std::int32_t>(top >> 32));
    if (format == SampleFormat::f64) sample = std::bit_cast<double>(top);
    signal.at(i % channels, i / channels) = sample;
  }
  return signal;
}

class MemorySource : public Source {
 public:
  MemorySource(const Signal& signal, SampleFormat format, bool tells_length = true)
      : shape_{.channels = static_cast<int>(signal.channels), .rate = 48000, .format = format},
        bytes_(to_frames(signal, format)) {
    if (tells_length) shape_.frames = signal.frames;
  }

  [[nodiscard]] const StreamShape& shape() const override { return shape_; }

  Index read(std::span<std::byte> frames) override {
    const std::size_t count = std::min(frames.size(), bytes_.size() - done_);
    std::copy_n(bytes_.data() + done_, count, frames.begin());
    done_ += count;
    return static_cast<Index>(count) / shape_.frame_bytes();
  }

 private:
  StreamShape shape_;
  std::vector<std::byte> bytes_;
  std::size_t done_ = 0;
};

class MemorySink : public Sink {
 public:
  void write(std::span<const std::byte> frames) override {
    bytes_.insert(bytes_.end(), frames.begin(), frames.end());
  }
  void finish() override {}

  [[nodiscard]] const std::vector<std::byte>& bytes() const { return bytes_; }

 private:
  std::vector<std::byte> bytes_;
};

}  // namespace bandwright::internal::testing
