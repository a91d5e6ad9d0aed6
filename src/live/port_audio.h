// PortAudio, loaded at run time: with ALSA and JACK behind it, linking it would slow every command's start.
#pragma once

#include <portaudio.h>

#include "device/gpu/runtime/shared_library.h"

namespace bandwright::internal {

/// Initialised for as long as it exists, with the sound systems' own messages kept off stderr.
struct PortAudio {
  /// Throws `device_unavailable` if it is not installed, or does not start.
  PortAudio();
  PortAudio(const PortAudio&) = delete;
  PortAudio& operator=(const PortAudio&) = delete;
  ~PortAudio();

  /// The cause of an error, in the sound system's words where it has any.
  [[nodiscard]] const char* explain(PaError error) const;
  /// Asks for real-time priority, where the sound system does not by itself. A refusal does no harm.
  void hurry(PaStream* stream, PaDeviceIndex device) const;

  SharedLibrary library;
  /// Set once a card has stopped answering. Any call that tidies up would then wait for it.
  bool is_stuck = false;

#define BANDWRIGHT_ENTRY(member, Name) \
  EntryPoint<#Name, decltype(Name)> member { library }
  BANDWRIGHT_ENTRY(initialize, Pa_Initialize);
  BANDWRIGHT_ENTRY(terminate, Pa_Terminate);
  BANDWRIGHT_ENTRY(error_text, Pa_GetErrorText);
  BANDWRIGHT_ENTRY(host_error, Pa_GetLastHostErrorInfo);
  BANDWRIGHT_ENTRY(host_info, Pa_GetHostApiInfo);
  BANDWRIGHT_ENTRY(device_count, Pa_GetDeviceCount);
  BANDWRIGHT_ENTRY(device_info, Pa_GetDeviceInfo);
  BANDWRIGHT_ENTRY(default_input, Pa_GetDefaultInputDevice);
  BANDWRIGHT_ENTRY(default_output, Pa_GetDefaultOutputDevice);
  BANDWRIGHT_ENTRY(open_stream, Pa_OpenStream);
  BANDWRIGHT_ENTRY(stream_info, Pa_GetStreamInfo);
  BANDWRIGHT_ENTRY(start_stream, Pa_StartStream);
  BANDWRIGHT_ENTRY(is_stream_active, Pa_IsStreamActive);
  BANDWRIGHT_ENTRY(close_stream, Pa_CloseStream);
#undef BANDWRIGHT_ENTRY
};

}  // namespace bandwright::internal
