#include "finite_planes.h"

#include "core/fail.h"

namespace bandwright::cli {

using namespace internal;

HoleFiller::HoleFiller(ImageTask& task)
    : task_(task),
      runner_(task, {.operation = std::make_shared<const ImageOperation>(Gains{}),
                     .output_type = task.input.info().type,
                     .in_place = true}) {}

void HoleFiller::fill(const Chunk& chunk) {
  if (chunk.has_missing)
    fail(ErrorCode::invalid_data, "{}: a pixel is not finite; replace it with a number", task_.input.name());
}

void for_each_finite_plane(ImageTask& task, const std::string& activity,
                           const std::function<void(std::span<const std::byte>)>& visit) {
  const Chunking chunking = cut_into_chunks(task.input.info());
  HoleFiller filler(task);
  const auto compute = [&](const Chunk& chunk) {
    filler.fill(chunk);
    for (Index plane = 0; plane < chunk.planes; ++plane)
      visit(chunk.input.subspan(plane * chunking.input_plane_bytes, chunking.input_plane_bytes));
  };
  stream_chunks(task, chunking, {.activity = activity, .compute = compute});
}

}  // namespace bandwright::cli
