#pragma once

#include <filesystem>
#include <functional>
#include <list>
#include <string>

namespace bandwright::internal {

/// A file or an empty folder that goes with this object, or at a signal, unless it is kept.
class ProvisionalPath {
 public:
  /// `create` makes it, or throws.
  ProvisionalPath(const std::filesystem::path& path, const std::function<void(const char* path)>& create);
  ProvisionalPath(const ProvisionalPath&) = delete;
  ProvisionalPath& operator=(const ProvisionalPath&) = delete;
  ~ProvisionalPath();

  [[nodiscard]] const char* get() const { return path_->c_str(); }
  void keep();

 private:
  std::list<std::string>::iterator path_;
};

/// One in `folder` that nothing has.
std::filesystem::path hidden_name_in(const std::filesystem::path& folder);

/// Removes them all, and lets no thread make another. For a signal's handler that ends the process.
void remove_provisional_paths() noexcept;

}  // namespace bandwright::internal
