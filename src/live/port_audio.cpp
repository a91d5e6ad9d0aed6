#include "live/port_audio.h"

#include <fcntl.h>
#include <unistd.h>

#include <optional>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

SharedLibrary load() {
  constexpr const char* kName = "libportaudio.so.2";
  std::optional<SharedLibrary> library = SharedLibrary::open(kName);
  if (!library) {
    fail(ErrorCode::device_unavailable, "sound cards need {}; install PortAudio (libportaudio2 in Debian)",
         kName);
  }
  return std::move(*library);
}

/// Which of these functions there are depends on how PortAudio was built.
template <class Function, class... Arguments>
void call_if_present(const SharedLibrary& library, const char* name, Arguments... arguments) {
  if (library.has(name)) reinterpret_cast<Function*>(library.address_of(name))(arguments...);
}

void ignore_message(const char* /*message*/) {}
void ignore_alsa_message(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                         const char* /*format*/, ...) {}

/// PortAudio asserts that ALSA has a device which it passes over at first, as it does `default`. So a
/// configuration without one gets one that cannot be opened. ALSA keeps it until its files change.
void define_alsa_default(const SharedLibrary& library) {
  if (!library.has("snd_config_update")) return;
  struct Node;
  const EntryPoint<"snd_config_update", int()> update(library);
  const EntryPoint<"snd_config_search", int(Node*, const char*, Node**)> search(library);
  const EntryPoint<"snd_config_make_compound", int(Node**, const char*, int)> make_compound(library);
  const EntryPoint<"snd_config_add", int(Node*, Node*)> add(library);
  if (update() < 0) return;
  Node* parent = *static_cast<Node**>(library.address_of("snd_config"));
  for (const char* key : {"pcm", "default"}) {
    Node* child = nullptr;
    if (search(parent, key, &child) < 0 && (make_compound(&child, key, 0) < 0 || add(parent, child) < 0))
      return;
    parent = child;
  }
}

}  // namespace

Hush::Hush() : saved_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere < 0) return;
  if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

Hush::~Hush() {
  if (saved_ < 0) return;
  dup2(saved_, STDERR_FILENO);
  close(saved_);
}

PortAudio::PortAudio() : library(load()) {
  for (const char* setter :
       {"jack_set_error_function", "jack_set_info_function", "PaUtil_SetDebugPrintFunction"}) {
    call_if_present<void(decltype(&ignore_message))>(library, setter, &ignore_message);
  }
  call_if_present<int(decltype(&ignore_alsa_message))>(library, "snd_lib_error_set_handler",
                                                       &ignore_alsa_message);
  call_if_present<PaError(const char*)>(library, "PaJack_SetClientName", "bandwright");

  // It tries every plug-in that ALSA knows, and some of those print for themselves.
  const Hush hush;
  define_alsa_default(library);
  if (const PaError error = initialize(); error != paNoError) {
    fail(ErrorCode::device_unavailable, "PortAudio cannot start: {}", explain(error));
  }
}

PortAudio::~PortAudio() {
  if (!is_stuck) terminate();
}

const char* PortAudio::explain(PaError error) const {
  const char* own = error == paUnanticipatedHostError ? host_error()->errorText : nullptr;
  return own != nullptr && *own != '\0' ? own : error_text(error);
}

void PortAudio::hurry(PaStream* stream, PaDeviceIndex device) const {
  if (host_info(device_info(device)->hostApi)->type != paALSA) return;
  call_if_present<void(PaStream*, int)>(library, "PaAlsa_EnableRealtimeScheduling", stream, 1);
}

}  // namespace bandwright::internal
