// Which keys a configuration may have.
#pragma once

#include <string_view>
#include <vector>

#include "files/camilla/setting.h"

namespace bandwright::internal::camilla {

/// Refuses a key that is unknown or given twice, anywhere but under `devices`, in what is used or not.
/// A type that is unknown passes, with whatever parameters it has: it is refused only where it is used.
void check_keys(const Setting& root);

/// REW writes its one step in the place of the list.
std::vector<Setting> steps_of(const Setting& root);

/// Refuses the `type` of a filter's `parameters`, and lists those that there are for a filter of `kind`.
[[noreturn]] void refuse_type(const Setting& type, std::string_view kind);

}  // namespace bandwright::internal::camilla
