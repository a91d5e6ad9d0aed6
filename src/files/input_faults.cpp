#include "files/input_faults.h"

#include "core/fail.h"

namespace bandwright::internal {

void fail_truncated(const InputFile& file, std::string_view evidence) {
  fail(ErrorCode::invalid_data, "{}: is truncated: {}; {}", file.name(), evidence,
       file.size() ? "copy or export it again" : "check the program that writes the pipe");
}

void fail_damaged(const InputFile& file, std::string_view evidence) {
  fail(ErrorCode::invalid_data, "{}: is damaged: {}; copy or export it again", file.name(), evidence);
}

void require_not_empty(InputFile& file) {
  if (file.peek(1).empty()) fail(ErrorCode::invalid_data, "{}: is empty", file.name());
}

}  // namespace bandwright::internal
