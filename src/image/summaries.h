// The steps that find sums and ranges.
#pragma once

#include "image/schedule_builder.h"

namespace bandwright::internal {

/// Returns the rows' summaries, each plane's as one row.
Site add_row_summaries(ScheduleBuilder& builder, const Site& pixels, Site::Kind kind = Site::Kind::scratch);

/// Room for `count` summaries in each plane. Returns the first.
Site reserve_summaries(ScheduleBuilder& builder, Index count, Index depth, Site::Kind kind);

/// Merges each row of summaries into one.
void add_merge(ScheduleBuilder& builder, const Site& summaries, const Site& merged);

/// Returns a summary for each plane, which is of the whole volume if it is part of one.
Site add_whole_summaries(ScheduleBuilder& builder, const Site& pixels);

}  // namespace bandwright::internal
