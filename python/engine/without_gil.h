#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

namespace bandwright::python {

/// Releases the GIL for its lifetime.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // Python is ending, and unwinds a daemon thread that asks for the GIL. Through a destructor that
      // aborts.
      for (;;) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

}  // namespace bandwright::python
