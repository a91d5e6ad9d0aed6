#pragma once

#include <array>
#include <cstdio>  // jpeglib.h needs it first.

#include <jpeglib.h>

#include "files/image/jump_guard.h"

namespace bandwright::internal {

/// Makes libjpeg give up through `jumps`, at errors and warnings alike, and print nothing.
struct JpegErrors : jpeg_error_mgr {
  JpegErrors() : jpeg_error_mgr() {
    jpeg_std_error(this);
    error_exit = [](j_common_ptr codec) {
      std::array<char, JMSG_LENGTH_MAX> message{};
      codec->err->format_message(codec, message.data());
      static_cast<JpegErrors*>(codec->err)->jumps.give_up(message.data());
    };
    // After most warnings libjpeg would make up the pixels that it lacks.
    emit_message = [](j_common_ptr codec, int level) {
      const auto& errors = *static_cast<JpegErrors*>(codec->err);
      if (level < 0 && !errors.is_harmless(errors.msg_code)) errors.error_exit(codec);
    };
  }

  JumpGuard jumps;
  bool (*is_harmless)(int warning) = [](int) { return false; };
};

}  // namespace bandwright::internal
