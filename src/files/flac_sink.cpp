#include <md5.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "files/byte_order.h"
#include "files/flac_encoder.h"
#include "files/ordered_work.h"
#include "files/output_file.h"
#include "files/sound_sinks.h"

namespace bandwright::internal {
namespace {

// Some milliseconds of work, against 0.1 ms to start a thread and an encoder.
constexpr Index kPieceBytes = Index{1} << 20;

// Places in the header's STREAMINFO block.
constexpr std::size_t kFrameSizesAt = 12;  // The least and the most, in 3 bytes each.
constexpr std::size_t kCountAt = 21;       // The low 36 bits of 5 bytes.
constexpr std::size_t kChecksumAt = 26;

/// The bytes do not depend on the threads.
class FlacSink final : public Sink {
 public:
  FlacSink(const std::filesystem::path& path, const StreamShape& shape, const Tags& tags, int threads)
      : file_(path),
        shape_(shape),
        header_(flac_header(file_.name(), shape, tags)),
        piece_bytes_(round_up(kPieceBytes, kFlacBlock * shape.frame_bytes())),
        encoding_(threads, [this](const FlacFrames& frames) { write_encoded(frames); }) {
    MD5Init(&checksum_);
    file_.write(header_);
    header_.resize(kChecksumAt);
  }

  void write(std::span<const std::byte> frames) override {
    MD5Update(&checksum_, reinterpret_cast<const std::uint8_t*>(frames.data()), frames.size());
    while (!frames.empty()) {
      const auto part = frames.first(std::min(frames.size(), piece_bytes_ - piece_.size()));
      piece_.reserve(piece_bytes_);
      piece_.insert(piece_.end(), part.begin(), part.end());
      frames = frames.subspan(part.size());
      if (piece_.size() == piece_bytes_) encode_piece();
    }
  }

  void finish() override {
    if (!piece_.empty()) encode_piece();
    encoding_.finish();
    require_promised_frames(file_.name(), shape_, written_);
    if (file_.can_seek()) complete_header();
    file_.commit();
  }

 private:
  void encode_piece() {
    const Index first_block = written_ / kFlacBlock;
    written_ += std::ssize(piece_) / shape_.frame_bytes();
    encoding_.add([this, first_block, samples = std::exchange(piece_, {})] {
      return encode_flac(file_.name(), shape_, samples, first_block);
    });
  }

  void write_encoded(const FlacFrames& frames) {
    file_.write(frames.bytes);
    const auto [least, most] = std::ranges::minmax(frames.sizes);
    least_frame_ = least_frame_ == 0 ? least : std::min(least_frame_, least);
    most_frame_ = std::max(most_frame_, most);
  }

  void complete_header() {
    constexpr std::uint64_t kCountMask = (std::uint64_t{1} << 36) - 1;
    header_.replace(kFrameSizesAt, 6, big_endian(least_frame_, 3) + big_endian(most_frame_, 3));
    const std::uint64_t count = std::cmp_greater(written_, kCountMask) ? 0 : written_;  // 0 is unknown.
    header_.replace(kCountAt, 5,
                    big_endian((from_big_endian(header_.substr(kCountAt, 5)) & ~kCountMask) | count, 5));
    std::array<std::uint8_t, MD5_DIGEST_LENGTH> digest{};
    MD5Final(digest.data(), &checksum_);
    file_.seek(0);
    file_.write(header_.append(digest.begin(), digest.end()));
  }

  OutputFile file_;
  StreamShape shape_;
  std::string header_;  // Once it is written, only up to the checksum.
  std::size_t piece_bytes_;
  std::vector<std::byte> piece_;
  Index written_ = 0;
  std::size_t least_frame_ = 0;
  std::size_t most_frame_ = 0;
  MD5_CTX checksum_{};
  OrderedWork<FlacFrames> encoding_;  // Last, so that its threads end first.
};

}  // namespace

std::unique_ptr<Sink> create_flac(const std::filesystem::path& path, const StreamShape& shape,
                                  const Tags& tags, int threads) {
  return std::make_unique<FlacSink>(path, shape, tags, threads);
}

}  // namespace bandwright::internal
