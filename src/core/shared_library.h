// Libraries loaded at run time, so that one binary starts on machines with and without them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bandwright::internal {

class SharedLibrary {
 public:
  /// By path, or by a bare name on the loader's path.
  static std::optional<SharedLibrary> open(const std::string& name);
  /// The loader's reason for the first of `names` that is there and does not open; else "was not found".
  static std::string why_none_opens(const std::vector<std::string>& names);
  /// The program, and all that was linked with it or preloaded into it.
  static SharedLibrary process();

  [[nodiscard]] bool has(const char* symbol) const;
  /// Throws `device_unavailable` if the library lacks it.
  [[nodiscard]] void* address_of(const char* symbol) const;

 private:
  struct Close {
    void operator()(void* handle) const;
  };

  SharedLibrary(void* handle, std::string name);

  std::unique_ptr<void, Close> handle_;
  std::string name_;
};

/// The library or program in which `address` lies; empty if none.
std::filesystem::path file_containing(const void* address);

/// A string literal as a template argument.
template <std::size_t Size>
struct SymbolName {
  // NOLINTNEXTLINE(google-explicit-constructor): a literal must convert by itself.
  constexpr SymbolName(const char (&literal)[Size]) { std::copy_n(literal, Size, text.begin()); }

  std::array<char, Size> text{};
};

/// A function of a library. Its type holds the name, for error messages and for checks against headers.
template <SymbolName Name, class Function>
class EntryPoint {
 public:
  using Signature = Function;
  static constexpr std::string_view kName = Name.text.data();

  explicit EntryPoint(const SharedLibrary& library)
      : function_(reinterpret_cast<Function*>(library.address_of(Name.text.data()))) {}

  template <class... Arguments>
  auto operator()(Arguments... arguments) const {
    return function_(arguments...);
  }

 private:
  Function* function_;
};

}  // namespace bandwright::internal
