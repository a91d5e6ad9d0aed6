#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <string>

namespace bandwright::internal {

/// A temporary name beside an output, which goes with this object.
class HiddenName {
 public:
  /// `create` makes a file of that name, or throws.
  HiddenName(const std::filesystem::path& folder, const std::function<void(const char* name)>& create);
  HiddenName(const HiddenName&) = delete;
  HiddenName& operator=(const HiddenName&) = delete;
  ~HiddenName();

  [[nodiscard]] const char* get() const { return name_->c_str(); }

 private:
  std::list<std::string>::iterator name_;
};

/// Removes all such names, and lets no thread make another. For a signal's handler that ends the process.
void remove_hidden_names() noexcept;

}  // namespace bandwright::internal
