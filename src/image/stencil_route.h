// Filters and copies that need no transform.
#pragma once

#include "image/schedule_builder.h"

namespace bandwright::internal {

/// Whether the problem's filter is quicker that way.
bool is_stencil(const ImageProblem& problem);

void add_stencil(ScheduleBuilder& builder, Site from, const Delivery& delivery);

/// Converts each pixel.
void add_copy(ScheduleBuilder& builder, const Site& from, const Delivery& delivery);

/// Of the problem's extent, into new scratch memory, which it returns.
Site add_saved_copy(ScheduleBuilder& builder, const Site& from);

/// The rows and columns that fill out those sides.
IndexPlaces add_padding(ScheduleBuilder& builder, const Sides& sides, Edge edge);

/// From the sides' sizes to their lengths.
void add_padded_copy(ScheduleBuilder& builder, const Site& from, const Site& to, const Sides& sides,
                     Edge edge);

}  // namespace bandwright::internal
