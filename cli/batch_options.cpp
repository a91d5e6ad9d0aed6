#include "batch_options.h"

#include <utility>

#include "core/fail.h"
#include "files/text.h"

namespace bandwright::cli {

Option more_inputs_option(BatchArguments& batch) {
  return {"MORE", "", "With --out-dir, IN, OUT and these are all inputs: files or folders",
          [&](auto text) { batch.more_inputs.emplace_back(text); }, Option::Use::more_positionals};
}

Option out_dir_option(BatchArguments& batch) {
  return {"--out-dir", "DIR", "Make a batch, whose outputs go to this folder under their inputs' names",
          [&](auto text) { batch.folder = text; }};
}

Option extension_option(BatchArguments& batch, std::string_view default_help, ExtensionCheck check) {
  return {"--ext", "E", fmt::format("The extension of a batch's outputs. Default {}", default_help),
          [&batch, check = std::move(check)](std::string_view text) {
            require_batch(batch);
            if (text.find('/') != std::string_view::npos)
              internal::fail(ErrorCode::invalid_argument, "'{}' is a path; give only an extension", text);
            batch.extension = (text.starts_with('.') ? "" : ".") + std::string(text);
            check(internal::lower_case(*batch.extension), text);
          }};
}

void require_batch(const BatchArguments& batch) {
  if (batch.folder.empty())
    internal::fail(ErrorCode::invalid_argument, "it is for a batch; give --out-dir too");
}

}  // namespace bandwright::cli
