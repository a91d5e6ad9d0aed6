#include "files/album.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "bandwright/error.h"
#include "core/reals.h"
#include "files/resampler.h"
#include "files/resampling.h"
#include "files/samples.h"
#include "files/sound_file.h"

namespace bandwright::internal {
namespace {

using Track = Album::Track;

constexpr Index kPieceFrames = Index{1} << 12;

std::uintmax_t size_of(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::file_size(path, missing);
}

/// Whether reading the track in its own turn fails too, and is reported then.
bool is_lasting(const Error& error, const Track& track) {
  return (error.code() == ErrorCode::invalid_data || error.code() == ErrorCode::unsupported) &&
         size_of(track.path) == track.bytes;
}

/// Returns how many frames it passed: fewer only at the end.
Index pass_over(Source& source, Index frames) {
  const Index frame_bytes = source.shape().frame_bytes();
  std::vector<std::byte> piece(kPieceFrames * frame_bytes);
  Index passed = 0;
  while (passed < frames) {
    const Index wanted = std::min(kPieceFrames, frames - passed);
    const Index count = source.read(std::span(piece).first(wanted * frame_bytes));
    passed += count;
    if (count < wanted) break;
  }
  return passed;
}

/// The album from frame `first` on, and then silence without end.
class JoinedTracks final : public Source {
 public:
  JoinedTracks(std::span<const Track> tracks, const Track& own, Index first, Precision precision)
      : tracks_(tracks),
        own_(own),
        precision_(precision),
        shape_{.channels = own.shape.channels, .rate = own.shape.rate, .format = format_of(precision)},
        position_(first) {}

  [[nodiscard]] const StreamShape& shape() const override { return shape_; }

  Index read(std::span<std::byte> frames) override {
    const Index count = std::ssize(frames) / shape_.frame_bytes();
    while (!frames.empty()) {
      read_piece(std::min(kPieceFrames, std::ssize(frames) / shape_.frame_bytes()));
      const std::vector<std::byte> floats = to_bytes(samples_, precision_);
      std::ranges::copy(floats, frames.begin());
      frames = frames.subspan(floats.size());
    }
    return count;
  }

 private:
  /// Fills `samples_` with `frames`, or with fewer if a track ends sooner.
  void read_piece(Index frames) {
    while (!tracks_.empty() && tracks_.front().end <= position_) {
      tracks_ = tracks_.subspan(1);
      source_.reset();
      is_lost_ = false;
    }
    if (!tracks_.empty()) frames = std::min(frames, tracks_.front().end - position_);
    samples_.assign(frames * shape_.channels, 0);
    if (!tracks_.empty() && !is_lost_) decode(tracks_.front(), frames);
    position_ += frames;
  }

  void decode(const Track& track, Index frames) {
    const bool is_first_piece = !source_;
    if (is_first_piece) source_ = reopen_sound(track.path, track.shape);
    piece_.resize(frames * track.shape.frame_bytes());
    Index count = 0;
    try {
      if (is_first_piece) pass_over(*source_, position_ - track.first);
      count = source_->read(piece_);
    } catch (const Error& error) {
      if (&track == &own_ || !is_lasting(error, track)) throw;
      is_lost_ = true;
      return;
    }
    if (count < frames) fail_as_changed(track.path);
    load_samples(piece_, track.shape.format, samples_);
  }

  std::span<const Track> tracks_;  ///< Those that are not over.
  const Track& own_;
  Precision precision_;
  StreamShape shape_;
  Index position_;
  std::unique_ptr<Source> source_;
  bool is_lost_ = false;
  std::vector<std::byte> piece_;
  std::vector<double> samples_;
};

/// That many frames: the first `sounding` of a source of floats without end, and then silence.
class Beginning final : public Source {
 public:
  Beginning(std::unique_ptr<Source> source, Index frames, Index sounding)
      : source_(std::move(source)), shape_(source_->shape()), left_(frames), sounding_(sounding) {
    shape_.frames = frames;
  }

  [[nodiscard]] const StreamShape& shape() const override { return shape_; }

  Index read(std::span<std::byte> frames) override {
    const Index frame_bytes = shape_.frame_bytes();
    const Index count = std::min(std::ssize(frames) / frame_bytes, left_);
    const Index heard = source_->read(frames.first(std::min(count, sounding_) * frame_bytes));
    std::ranges::fill(frames.subspan(heard * frame_bytes, (count - heard) * frame_bytes), std::byte{0});
    sounding_ -= heard;
    left_ -= count;
    return count;
  }

 private:
  std::unique_ptr<Source> source_;
  StreamShape shape_;
  Index left_;
  Index sounding_;
};

}  // namespace

void Album::add(const std::filesystem::path& path, const StreamShape& shape, Index frames) {
  const Index first = tracks_.empty() ? 0 : tracks_.back().end;
  tracks_.push_back(
      {.path = path, .shape = shape, .bytes = size_of(path), .first = first, .end = first + frames});
}

Index Album::frames_of(std::size_t track, int rate) const {
  const Track& own = tracks_[track];
  return resampled_frames(own.end, own.shape.rate, rate) - resampled_frames(own.first, own.shape.rate, rate);
}

Excerpt Album::excerpt(std::size_t track, Margins wanted, int rate, Precision precision) const {
  const Track& own = tracks_[track];
  const int from = own.shape.rate;
  const Index lead =
      resampled_frames(wanted.before, rate, from) + (from == rate ? 0 : Resampler::reach(from, rate));
  // It begins at a moment that is a frame at both rates, so all excerpts lie on one grid.
  const Index first = round_down(std::max<Index>(0, own.first - lead), from / std::gcd(from, rate));
  const Margins margins{
      .before = resampled_frames(own.first, from, rate) - resampled_frames(first, from, rate),
      .after = wanted.after};

  std::unique_ptr<Source> source = std::make_unique<JoinedTracks>(tracks_, own, first, precision);
  if (from != rate) source = resample(std::move(source), rate, precision);
  const Index frames = margins.before + frames_of(track, rate) + margins.after;
  // The resampler's ringing is cut where the album ends, as it is where one file does.
  const Index sounding =
      resampled_frames(tracks_.back().end, from, rate) - resampled_frames(first, from, rate);
  return {std::make_unique<Beginning>(std::move(source), frames, sounding), margins};
}

Index count_frames(Source& source) { return pass_over(source, std::numeric_limits<Index>::max()); }

}  // namespace bandwright::internal
