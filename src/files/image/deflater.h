#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace bandwright::internal {

/// Makes one zlib stream with ISA-L, which packs pictures as tightly as zlib's fastest level in a third of
/// the time or less.
class Deflater {
 public:
  Deflater();
  ~Deflater();

  /// Takes under 4 GiB. Returns the next bytes of the stream, which may be none.
  std::string add(std::span<const std::byte> bytes, bool is_last);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace bandwright::internal
