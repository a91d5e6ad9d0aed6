// Filters that need no transform.
#pragma once

#include "image/schedule_builder.h"

namespace bandwright::internal {

/// Whether the problem's filter is quicker that way.
bool is_stencil(const ImageProblem& problem);

void add_stencil(ScheduleBuilder& builder, const Delivery& delivery);

/// Converts each pixel. Where the delivery is larger than the source, `indices` say what fills it.
void add_copy(ScheduleBuilder& builder, const Site& from, const Delivery& delivery);
void add_copy(ScheduleBuilder& builder, const Site& from, const Delivery& delivery, IndexPlaces indices);

}  // namespace bandwright::internal
