#include "compared_file.h"

#include <utility>

#include "core/fail.h"
#include "files/file_name.h"
#include "files/image/image_file.h"
#include "files/npy_header.h"
#include "files/signature.h"

namespace bandwright::cli {

using namespace internal;

std::unique_ptr<ComparedFile> open_compared(const std::filesystem::path& path) {
  InputFile file(path);
  if (is_from_numpy(file)) return open_compared_array(std::move(file));
  if (looks_like_image(file)) return open_compared_image(std::move(file));
  if (file.peek(1).empty() || peek_signature(file) != Signature::none)
    return open_compared_sound(std::move(file));
  // Some rare types of sound have no mark, so only trying tells.
  try {
    return open_compared_sound(std::move(file));
  } catch (const Error& error) {
    if (error.code() == ErrorCode::input_output) throw;
    fail(ErrorCode::invalid_data,
         "{}: is neither a picture, a sound nor a .npy array that can be read; convert it to TIFF, WAV or "
         ".npy",
         input_name(path));
  }
}

}  // namespace bandwright::cli
