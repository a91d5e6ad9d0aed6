#include "core/shared_library.h"

#include <dlfcn.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {

SharedLibrary::SharedLibrary(void* handle, std::string name) : handle_(handle), name_(std::move(name)) {}

void SharedLibrary::Close::operator()(void* handle) const { dlclose(handle); }

std::optional<SharedLibrary> SharedLibrary::open(const std::string& name) {
  // Drivers start threads and register exit handlers, so their code must stay mapped after closing.
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  if (handle == nullptr) return std::nullopt;
  return SharedLibrary(handle, name);
}

std::string SharedLibrary::why_none_opens(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (open(name)) continue;
    const std::string reason = dlerror();
    // The reason begins with the file at fault, which may be one that this library needs.
    const bool is_absent =
        reason.starts_with(name + ':') && reason.ends_with(std::generic_category().message(ENOENT));
    if (!is_absent) return fmt::format("did not load ({})", reason);
  }
  return "was not found";
}

SharedLibrary SharedLibrary::process() { return {dlopen(nullptr, RTLD_LAZY), "the preloaded library"}; }

bool SharedLibrary::has(const char* symbol) const { return dlsym(handle_.get(), symbol) != nullptr; }

void* SharedLibrary::address_of(const char* symbol) const {
  void* address = dlsym(handle_.get(), symbol);
  if (address == nullptr) {
    fail(ErrorCode::device_unavailable, "{} has no {}; install a newer version", name_, symbol);
  }
  return address;
}

std::filesystem::path file_containing(const void* address) {
  Dl_info info{};
  if (dladdr(address, &info) == 0 || info.dli_fname == nullptr) return {};
  return info.dli_fname;
}

}  // namespace bandwright::internal
