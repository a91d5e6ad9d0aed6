// PortAudio, loaded at run time: with ALSA and JACK behind it, linking it would slow every command's start.
#pragma once

#include <portaudio.h>

#include "core/shared_library.h"

namespace bandwright::internal {

/// Sends stderr nowhere while it exists.
class Hush {
 public:
  Hush();
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;
  ~Hush();

 private:
  int saved_;
};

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

#define BANDWRIGHT_ENTRY(Name) EntryPoint<#Name, decltype(Name)>
  BANDWRIGHT_ENTRY(Pa_Initialize) initialize { library };
  BANDWRIGHT_ENTRY(Pa_Terminate) terminate { library };
  BANDWRIGHT_ENTRY(Pa_GetErrorText) error_text { library };
  BANDWRIGHT_ENTRY(Pa_GetLastHostErrorInfo) host_error { library };
  BANDWRIGHT_ENTRY(Pa_GetHostApiInfo) host_info { library };
  BANDWRIGHT_ENTRY(Pa_GetDeviceCount) device_count { library };
  BANDWRIGHT_ENTRY(Pa_GetDeviceInfo) device_info { library };
  BANDWRIGHT_ENTRY(Pa_GetDefaultInputDevice) default_input { library };
  BANDWRIGHT_ENTRY(Pa_GetDefaultOutputDevice) default_output { library };
  BANDWRIGHT_ENTRY(Pa_OpenStream) open_stream { library };
  BANDWRIGHT_ENTRY(Pa_GetStreamInfo) stream_info { library };
  BANDWRIGHT_ENTRY(Pa_StartStream) start_stream { library };
  BANDWRIGHT_ENTRY(Pa_IsStreamActive) is_stream_active { library };
  BANDWRIGHT_ENTRY(Pa_CloseStream) close_stream { library };
#undef BANDWRIGHT_ENTRY
};

}  // namespace bandwright::internal
