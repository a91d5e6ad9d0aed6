// Compiles kernel text with NVRTC, which needs neither a GPU nor a driver.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/cuda/nvrtc_api.h"

namespace bandwright::internal {

struct CudaBinary {
  std::string image;  ///< A cubin or PTX, as the driver loads it.
  std::string log;    ///< The compiler's warnings.
};

/// An architecture is a compute capability as one number: 90 for 9.0. Safe to use from many threads.
class CudaCompiler {
 public:
  static constexpr int kOldestMajor = 12;
  static constexpr int kNewestMajor = 13;

  /// The newest NVRTC that serves `architecture` and whose output a driver for CUDA `driver_major` can
  /// load. Throws `device_unavailable`, with what to install, if there is none.
  static const CudaCompiler& find(int architecture, int driver_major = kNewestMajor);

  explicit CudaCompiler(SharedLibrary library);

  /// To a cubin, or to PTX if the architecture is unknown to this NVRTC. Throws `device_failure` with the
  /// first diagnostic, in which the text is called `name`.
  [[nodiscard]] CudaBinary compile(const std::string& text, const std::string& name, int architecture) const;

  /// The version and options: all but the text that determines what `compile` gives.
  [[nodiscard]] std::string identity(int architecture) const;

 private:
  [[nodiscard]] bool serves(int architecture) const { return architecture >= architectures_.front(); }
  [[nodiscard]] bool knows(int architecture) const;
  [[nodiscard]] std::vector<std::string> options_for(int architecture) const;

  template <class Entry, class... Arguments>
  void call(const Entry& entry, Arguments... arguments) const;
  template <class GetSize, class Get>
  std::string read(nvrtc::Program program, const GetSize& get_size, const Get& get) const;

  nvrtc::Api api_;
  std::optional<SharedLibrary> builtins_;
  std::string version_;
  std::vector<int> architectures_;  ///< Ascending, and never empty.
};

}  // namespace bandwright::internal
