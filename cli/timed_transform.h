// One transform of dense arrays on a device, with a clock on each stage.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "fft/fft_program.h"
#include "run/report.h"
#include "run/transfer_buffer.h"

namespace bandwright::cli {

/// Throws unless the device's memory holds the arrays, the scratch and the tables, and the host's holds
/// the arrays' copies and `other_host_bytes`. Messages begin with `subject`.
internal::FftSchedule schedule_within_memory(std::string_view subject, const internal::FftProblem& problem,
                                             const internal::Device& device, double other_host_bytes = 0);

class TimedTransform {
 public:
  /// The device must outlive it.
  TimedTransform(internal::Device& device, const internal::FftProblem& problem,
                 internal::FftSchedule schedule);
  /// With a program that is already compiled for that problem.
  TimedTransform(internal::Device& device, const internal::FftProblem& problem,
                 std::shared_ptr<const internal::FftProgram> program, const internal::QueueOptions& queue);

  /// On the host. Part 1 is the imaginary array of split storage.
  template <class Real>
  [[nodiscard]] std::span<Real> input(int part = 0) const {
    return input_.values<Real>(part);
  }

  /// In place, the same memory as the input.
  template <class Real>
  [[nodiscard]] std::span<const Real> output(int part = 0) const {
    return output_.values<Real>(part);
  }

  /// Takes the input to the device and the output back. Gives the times from `compile` to `download`.
  internal::StageTimes run();

 private:
  struct Array {
    Array(internal::Device& device, internal::Storage storage, std::size_t bytes);

    template <class Real>
    [[nodiscard]] std::span<Real> values(int part) const {
      return {reinterpret_cast<Real*>(parts.at(part).host()), part_bytes / sizeof(Real)};
    }

    [[nodiscard]] internal::Parts memory() const;

    std::vector<internal::TransferBuffer> parts;
    std::size_t part_bytes = 0;
  };

  TimedTransform(internal::Device& device, const internal::FftProblem& problem, std::size_t scratch_bytes);

  Array input_;
  Array output_;
  internal::Allocation scratch_;
  std::shared_ptr<const internal::FftProgram> program_;
  double compile_ms_ = 0;
  std::unique_ptr<internal::Queue> queue_;  // Last, so that it finishes before the memory is freed.
};

}  // namespace bandwright::cli
