// The spectra of an input's planes, from the FFT on the task's device.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "image/periodic/peaks.h"
#include "image/spectrum.h"
#include "image_task.h"

namespace bandwright::cli {

struct SpectrumPlan {
  internal::SpectrumDrawing drawing;  ///< Without its output's type and white.
  internal::FftProblem problem;
  std::shared_ptr<TransformPlan> plan;
  double bytes = 0;  ///< The signal, its half spectrum and the scratch.
};

/// Throws unless the memory holds it, and `other_bytes` on the host.
SpectrumPlan plan_spectra(ImageTask& task, double other_bytes);

struct MeasuredPower {
  internal::PowerSpectrum spectrum;
  Precision precision = Precision::float32;
  std::vector<std::string> passes;
};

/// Reads the whole input.
MeasuredPower measure_power(ImageTask& task);

}  // namespace bandwright::cli
