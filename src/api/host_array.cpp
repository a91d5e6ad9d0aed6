#include "api/host_array.h"

#include "core/fail.h"
#include "core/lengths.h"

namespace bandwright::internal {

HostArray copy_of(const View<const double>& view, std::string_view subject) {
  if (view.location() != Location::host || view.data() == nullptr)
    fail(ErrorCode::invalid_argument, "{} must be an array in host memory", subject);
  HostArray copy{.shape = {view.shape().begin(), view.shape().end()}};
  copy.values.resize(count_elements(copy.shape));
  for (Index i = 0; i < std::ssize(copy.values); ++i) {
    Index offset = 0;
    for (Index axis = std::ssize(copy.shape) - 1, rest = i; axis >= 0; rest /= copy.shape[axis--])
      offset += rest % copy.shape[axis] * view.strides()[axis];
    copy.values[i] = view.data()[offset];
  }
  return copy;
}

}  // namespace bandwright::internal
