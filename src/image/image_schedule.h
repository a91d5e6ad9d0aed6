// A filter as plain data: the passes that its planes go through.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "fft/batch.h"
#include "image/image_problem.h"
#include "image/kernel_spectrum.h"
#include "plan/image_launch.h"
#include "plan/limits.h"

namespace bandwright::internal {

/// What a step reads or writes.
struct Site {
  enum class Kind : std::uint8_t {
    input,
    output,
    scratch,  ///< Every chunk of planes reuses it.
    kept,     ///< In the scratch memory too, but with a place for every plane.
  };

  Kind kind = Kind::scratch;
  PixelType type = PixelType::f32;
  Planes planes;
};

struct ImageStep {
  Pass pass;
  Site from;
  Site to;
  ImageLevels levels;
  TablePlaces tables;
  IndexPlaces indices;
  Index summaries = 0;
};

/// Each chunk of planes goes through all of a round's steps in turn. A transform is of one plane, in place at
/// the start of the scratch memory.
struct ImageRound {
  std::vector<std::variant<ImageStep, FftSchedule>> steps;
  bool runs_once = false;  ///< As for one plane, however many there are.
};

struct ImageSchedule {
  Precision precision = Precision::float32;
  Batch batch;
  std::vector<ImageRound> rounds;
  std::array<Index, 2> periods{};  ///< Down and across, of a spectrum's grid; 0 for a stencil.

  std::vector<double> tables;
  std::optional<KernelSpectrum> kernel_spectrum;  ///< It follows those tables,
  std::vector<std::int32_t> indices;              ///< and these follow it.
  std::size_t scratch_bytes = 0;
  std::size_t table_bytes = 0;
};

/// Throws if the device lacks the precision or the memory.
ImageSchedule schedule_image(const ImageProblem& problem, const Limits& limits);

/// The passes, one a line, for people.
std::vector<std::string> describe(const ImageSchedule& schedule);

}  // namespace bandwright::internal
