#include "files/image/image_writer.h"

#include "core/fail.h"

namespace bandwright::internal {

void ImageWriter::write(std::span<const std::byte> whole_planes) {
  const Index planes = std::ssize(whole_planes) / info_.plane_bytes();
  if (std::ssize(whole_planes) % info_.plane_bytes() != 0 || planes > info_.planes() - written_) {
    fail(ErrorCode::invalid_argument, "{}: {} bytes are not among its remaining planes of {}", file_.name(),
         whole_planes.size(), describe_plane(info_));
  }
  if (planes == 0) return;
  if (written_ == 0) begin();
  write_planes(whole_planes);
  written_ += planes;
}

void ImageWriter::commit() {
  if (written_ != info_.planes()) {
    fail(ErrorCode::invalid_argument, "{}: has only {} of its {} planes", file_.name(), written_,
         info_.planes());
  }
  end();
  file_.commit();
}

}  // namespace bandwright::internal
