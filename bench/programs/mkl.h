// Intel's MKL as a peer. It is loaded at run time, so nothing of it is needed to build.
#pragma once

#include <complex>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace bandwright::bench {

/// The library, on one thread. It chooses its kernels once, so a process may load it only once.
class Mkl {
 public:
  /// MKL keeps its best kernels for Intel's processors, though they are often the faster on AMD's too.
  enum class Vendor { actual, intel };

  /// From MKLROOT, CONDA_PREFIX or the loader's path; nothing if none has it.
  static std::optional<Mkl> load(Vendor vendor);

  /// Its version, and the kernels that it chose.
  [[nodiscard]] std::string describe() const;

  /// Plans a forward transform between these arrays. Each call of the result runs it.
  [[nodiscard]] std::function<void()> plan(std::size_t length, std::complex<float>* input,
                                           std::complex<float>* output) const;

 private:
  explicit Mkl(void* library);

  template <class Function>
  Function* find(const char* symbol) const;

  void* library_;
};

}  // namespace bandwright::bench
