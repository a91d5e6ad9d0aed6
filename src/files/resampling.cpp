#include "files/resampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/reals.h"
#include "files/resampler.h"
#include "files/samples.h"

namespace bandwright::internal {
namespace {

constexpr Index kPieceFrames = Index{1} << 13;

class ResamplingSource final : public Source {
 public:
  ResamplingSource(std::unique_ptr<Source> source, int rate, Precision precision)
      : source_(std::move(source)),
        shape_(resampled_shape(source_->shape(), rate, precision)),
        precision_(precision),
        resampler_(source_->shape().rate, rate, shape_.channels),
        piece_(kPieceFrames * source_->shape().frame_bytes()) {}

  [[nodiscard]] const StreamShape& shape() const override { return shape_; }

  Index read(std::span<std::byte> frames) override {
    std::size_t filled = 0;
    while (filled < frames.size() && (!unread_.empty() || resample_piece())) {
      filled += take_bytes(unread_, frames.subspan(filled));
    }
    return static_cast<Index>(filled) / shape_.frame_bytes();
  }

  void interrupt() noexcept override { source_->interrupt(); }

 private:
  /// Returns false at the end. Pieces are of one size, so the samples do not depend on how they are read.
  bool resample_piece() {
    if (frames_made_ == total_) return false;
    StreamShape input = source_->shape();
    const Index count = total_ ? 0 : source_->read(piece_);
    frames_read_ += count;
    if (count < kPieceFrames) {
      input.frames = frames_read_;
      total_ = resampled_shape(input, shape_.rate, precision_).frames;
    }
    // Silence after the end brings out the last frames.
    samples_.assign(kPieceFrames * input.channels, 0);
    load_samples(std::span(piece_).first(count * input.frame_bytes()), input.format, samples_);
    std::span<const double> made = resampler_.process(samples_);
    if (total_) made = made.first(std::min(std::ssize(made), (*total_ - frames_made_) * input.channels));
    frames_made_ += std::ssize(made) / input.channels;
    output_ = to_bytes(made, precision_);
    unread_ = output_;
    return true;
  }

  std::unique_ptr<Source> source_;
  StreamShape shape_;
  Precision precision_;
  Resampler resampler_;
  std::vector<std::byte> piece_;
  std::vector<double> samples_;
  std::vector<std::byte> output_;
  std::span<const std::byte> unread_;  ///< The end of `output_`.
  Index frames_read_ = 0;
  Index frames_made_ = 0;
  std::optional<Index> total_;  ///< Of frames to make, once the source has ended.
};

/// The first `taps` of `filter` at the new rate, after it has been made `margin` of its own taps late.
Fir resampled_with_margin(const Fir& filter, int from, int to, Index margin, Index taps) {
  Resampler resampler(from, to, 1);
  // A filter's gain is the sum of its taps, of which there are now to / from as many.
  const double scale = static_cast<double>(from) / to;
  Fir result;
  result.reserve(taps);
  const auto add = [&](std::span<const double> samples) {
    for (const double tap : resampler.process(samples)) {
      if (std::ssize(result) < taps) result.push_back(scale * tap);
    }
  };
  const Fir silence(margin);
  add(silence);
  for (Index first = 0; first < std::ssize(filter); first += kPieceFrames) {
    add(std::span(filter).subspan(first, std::min(kPieceFrames, std::ssize(filter) - first)));
  }
  while (std::ssize(result) < taps) add(silence);
  return result;
}

}  // namespace

Index resampled_frames(Index frames, int from, int to) {
  return frames / from * to + (frames % from * to + from / 2) / from;
}

StreamShape resampled_shape(StreamShape input, int rate, Precision precision) {
  if (input.frames) input.frames = std::max<Index>(1, resampled_frames(*input.frames, input.rate, rate));
  input.rate = rate;
  input.format = format_of(precision);
  return input;
}

std::unique_ptr<Source> resample(std::unique_ptr<Source> source, int rate, Precision precision) {
  return std::make_unique<ResamplingSource>(std::move(source), rate, precision);
}

Index resample_filters(std::vector<Fir>& filters, int from, int to) {
  // A margin that is a whole number of taps at both rates leaves time 0 on a tap.
  const Index margin = round_up(Resampler::reach(from, to), from / std::gcd(from, to));
  const Index origin = resampled_frames(margin, from, to);
  const Index taps = std::max<Index>(1, resampled_frames(std::ssize(filters.front()), from, to));
  Index first = origin;
  Index end = origin + taps;
  for (Fir& filter : filters) {
    filter = resampled_with_margin(filter, from, to, margin, taps + 2 * origin);
    // The ringing ends 180 dB below the peak, where the resampler's own error begins.
    const auto magnitude = [](double tap) { return std::abs(tap); };
    const double floor = 1e-9 * magnitude(std::ranges::max(filter, {}, magnitude));
    const auto counts = [floor](double tap) { return std::abs(tap) > floor; };
    first = std::min(first, std::ranges::find_if(filter, counts) - filter.begin());
    end = std::max(end, filter.rend() - std::ranges::find_if(filter.rbegin(), filter.rend(), counts));
  }
  for (Fir& filter : filters) {
    filter.resize(end);
    filter.erase(filter.begin(), filter.begin() + first);
  }
  return origin - first;
}

}  // namespace bandwright::internal
