#include "image/summaries.h"

namespace bandwright::internal {
namespace {

constexpr Index kSummary = SummaryPass::kReals;

}  // namespace

Site add_row_summaries(ScheduleBuilder& builder, const Site& pixels, Site::Kind kind) {
  const Index rows = pixels.planes.height;
  Site summaries = builder.reserve({.row_stride = kSummary, .height = rows, .width = 1}, pixels.depth, kind);
  builder.add(
      ImageStep{.pass = SummaryPass{builder.precision(), pixels.type}, .from = pixels, .to = summaries});
  summaries.planes.column_stride = kSummary;
  summaries.planes.width = rows;
  summaries.planes.height = 1;
  return summaries;
}

Site reserve_summaries(ScheduleBuilder& builder, Index count, Index depth, Site::Kind kind) {
  return builder.reserve({.plane_stride = count * kSummary, .height = 1, .width = 1}, depth, kind);
}

void add_merge(ScheduleBuilder& builder, const Site& summaries, const Site& merged) {
  builder.add(ImageStep{
      .pass = SummaryPass{builder.precision(), summaries.type, true}, .from = summaries, .to = merged});
}

Site add_whole_summaries(ScheduleBuilder& builder, const Site& pixels) {
  Site planes = reserve_summaries(builder, 1, pixels.depth, Site::Kind::scratch);
  add_merge(builder, add_row_summaries(builder, pixels), planes);
  if (pixels.depth == 1) return planes;

  const Site whole = reserve_summaries(builder, 1, pixels.depth, Site::Kind::scratch);
  planes.planes = {
      .offset = planes.planes.offset, .column_stride = kSummary, .height = 1, .width = pixels.depth};
  add_merge(builder, planes, whole);
  return whole;
}

}  // namespace bandwright::internal
