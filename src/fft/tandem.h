// Joins the first steps of a sweep into a TandemPass, where that spares a trip through memory.
#pragma once

#include "fft/fft_schedule.h"

namespace bandwright::internal {

/// That many factors, 2 or 3, whose first two make units that fit. Empty if there are none.
std::vector<Index> split_for_tandem(Index length, std::size_t factors, Precision precision,
                                    const Limits& limits);

/// For a sweep whose steps have the axes of one line of that many `factors` first, and then the batch's.
void join_in_tandem(Sweep& sweep, std::size_t factors, const TandemLimits& limits);

/// The scratch memory that its TandemLaunch needs, if it has one.
Index counter_bytes_of(const Sweep& sweep);

}  // namespace bandwright::internal
