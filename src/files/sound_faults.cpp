#include "files/sound_faults.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "files/samples.h"

namespace bandwright::internal {

void fail_before_samples(const InputFile& file) { fail_truncated(file, "it ends before its first sample"); }

void fail_without_frames(const InputFile& file) {
  fail(ErrorCode::invalid_data, "{}: has a header but no frames of sound", file.name());
}

void fail_short_of_frames(const InputFile& file, Index frames, Index declared) {
  fail_truncated(file, fmt::format("it ends after {} of its {} frames", frames, declared));
}

void require_bytes(const InputFile& file, Index offset, Index declared) {
  const auto size = file.size();
  if (!size || declared <= *size - offset) return;
  fail_truncated(file, fmt::format("it holds {} of its {} bytes of sound", std::max<Index>(*size - offset, 0),
                                   declared));
}

void require_finite(const InputFile& file, const StreamShape& shape, std::span<const std::byte> frames,
                    Index first_frame) {
  const auto index = find_non_finite(frames, shape.format);
  if (!index) return;
  const double value = load_sample(frames.data() + *index * bytes_of(shape.format), shape.format);
  fail(ErrorCode::invalid_data,
       "{}: frame {} is {} in channel {} of {}; repair that sample, or export the file again", file.name(),
       first_frame + *index / shape.channels, std::isnan(value) ? "NaN" : "infinite",
       *index % shape.channels + 1, shape.channels);
}

}  // namespace bandwright::internal
