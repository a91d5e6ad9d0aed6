#include "files/image/deflater.h"

#include <isa-l/igzip_lib.h>

#include <array>
#include <cstdint>

#include "core/fail.h"

namespace bandwright::internal {

struct Deflater::State {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> workspace;
  std::array<std::uint8_t, 1 << 16> output;
};

Deflater::Deflater() : state_(std::make_unique<State>()) {
  isal_zstream& stream = state_->stream;
  isal_deflate_init(&stream);
  stream.gzip_flag = IGZIP_ZLIB;
  // The lowest that fits its Huffman codes to the data.
  stream.level = 1;
  stream.level_buf = state_->workspace.data();
  stream.level_buf_size = state_->workspace.size();
}

Deflater::~Deflater() = default;

std::string Deflater::add(std::span<const std::byte> bytes, bool is_last) {
  isal_zstream& stream = state_->stream;
  stream.next_in = const_cast<std::uint8_t*>(reinterpret_cast<const std::uint8_t*>(bytes.data()));
  stream.avail_in = bytes.size();
  stream.end_of_stream = is_last ? 1 : 0;
  std::string packed;
  while (is_last ? stream.internal_state.state != ZSTATE_END : stream.avail_in > 0) {
    stream.next_out = state_->output.data();
    stream.avail_out = state_->output.size();
    if (const int status = isal_deflate(&stream); status != COMP_OK) {
      fail(ErrorCode::invalid_argument, "ISA-L cannot compress: error {}", status);
    }
    packed.append(reinterpret_cast<const char*>(state_->output.data()),
                  state_->output.size() - stream.avail_out);
  }
  return packed;
}

}  // namespace bandwright::internal
