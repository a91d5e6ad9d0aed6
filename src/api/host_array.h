#pragma once

#include <string_view>
#include <vector>

#include "bandwright/view.h"
#include "core/integers.h"

namespace bandwright::internal {

struct HostArray {
  std::vector<Index> shape;
  std::vector<double> values;  ///< In C order.
};

/// Throws unless the view is of host memory. `subject` is such as "a kernel".
HostArray copy_of(const View<const double>& view, std::string_view subject);

}  // namespace bandwright::internal
