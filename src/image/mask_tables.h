// A mask's bands and blurs as small tables: for each term, one entry for each column and one for each row.
#pragma once

#include <vector>

#include "image/edges.h"
#include "plan/image_launch.h"

namespace bandwright::internal {

/// Appends the tables for that many columns of a spectrum, and notes where they are. Returns the terms.
std::vector<MaskTerm> add_mask_tables(const Gains& gains, const Sides& sides, Index columns,
                                      Precision precision, std::vector<double>& tables, TablePlaces& places);

}  // namespace bandwright::internal
