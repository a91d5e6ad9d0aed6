#include "array_result.h"

#include <fmt/format.h>

#include "text.h"

namespace bandwright::cli {

std::string describe_array(const std::string& name, const internal::NpyHeader& array) {
  return fmt::format("{}: {} of shape {}{}", name, name_of(array.type), internal::shape_text(array.shape),
                     array.fortran_order ? " in Fortran order" : "");
}

std::string to_text(const ArrayResult& result) {
  return summary_lines(describe_array(result.name, result.array), result.times_ms.total, result.device.id);
}

}  // namespace bandwright::cli
