#include "files/resampler.h"

#include <soxr.h>

#include <algorithm>
#include <mutex>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

constexpr double kPassBand = 0.95;
/// Its filter has some 530 taps at the lower rate.
constexpr Index kReachAtLowerRate = 512;
constexpr Index kLargestRatio = 256;

/// libsoxr designs its filters with tables that all streams share, and sets them up without a lock.
std::mutex& shared_tables() {
  static std::mutex mutex;
  return mutex;
}

void check(soxr_error_t error) {
  if (error != nullptr) fail(ErrorCode::unsupported, "libsoxr cannot resample ({})", error);
}

}  // namespace

void require_resamplable(int from, int to) {
  if (std::max(from, to) <= kLargestRatio * std::min(from, to)) return;
  fail(ErrorCode::unsupported,
       "cannot resample from {} to {} Hz, which differ over {} times; check the rates", from, to,
       kLargestRatio);
}

Resampler::Resampler(int from, int to, int channels)
    : channels_(channels), ratio_(static_cast<double>(to) / from) {
  require_resamplable(from, to);
  const soxr_io_spec_t samples = soxr_io_spec(SOXR_FLOAT64_I, SOXR_FLOAT64_I);
  soxr_quality_spec_t quality = soxr_quality_spec(SOXR_32_BITQ, SOXR_ROLLOFF_NONE | SOXR_HI_PREC_CLOCK);
  quality.passband_end = kPassBand;
  const soxr_runtime_spec_t one_thread = soxr_runtime_spec(1);
  soxr_error_t error = nullptr;
  const std::scoped_lock lock(shared_tables());
  state_ = soxr_create(from, to, channels, &error, &samples, &quality, &one_thread);
  check(error);
}

Resampler::~Resampler() { soxr_delete(state_); }

Index Resampler::reach(int from, int to) { return kReachAtLowerRate * divide_up(from, to); }

std::span<const double> Resampler::process(std::span<const double> samples) {
  std::size_t filled = 0;
  while (!samples.empty()) {
    const std::size_t frames = samples.size() / channels_;
    const auto room = static_cast<std::size_t>(ratio_ * static_cast<double>(frames)) + 2;
    output_.resize(filled + room * channels_);
    std::size_t taken = 0;
    std::size_t made = 0;
    check(soxr_process(state_, samples.data(), frames, &taken, &output_[filled], room, &made));
    samples = samples.subspan(taken * channels_);
    filled += made * channels_;
  }
  return std::span(output_).first(filled);
}

}  // namespace bandwright::internal
