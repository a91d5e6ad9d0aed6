#pragma once

#include <stdexcept>
#include <string>

namespace bandwright {

enum class ErrorCode {
  invalid_argument,    ///< An option, shape or filter that makes no sense.
  invalid_data,        ///< A file's contents are damaged, ambiguous or of an unknown type.
  input_output,        ///< The system refused a read or a write.
  unsupported,         ///< A valid request that this device or file type cannot serve.
  device_unavailable,  ///< The named device, or its driver, is missing.
  device_failure,      ///< A device or its compiler failed while working.
  out_of_memory,
};

/// The one exception type. `what()` is a single line that names the cause.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace bandwright
