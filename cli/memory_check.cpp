#include "memory_check.h"

#include "core/fail.h"
#include "run/registry.h"

namespace bandwright::cli {

void require_memory(std::string_view subject, double bytes, const internal::Device& device) {
  constexpr double kGibibyte = 1 << 30;
  const auto memory = static_cast<double>(device.limits().memory_bytes);
  if (bytes <= memory) return;
  internal::fail(ErrorCode::out_of_memory,
                 "{}: needs {:.1f} GiB of memory, but {} has {:.1f} GiB; use a smaller size", subject,
                 bytes / kGibibyte, device.info().id, memory / kGibibyte);
}

void require_host_memory(std::string_view subject, double bytes) {
  require_memory(subject, bytes, *internal::open_device("cpu").device);
}

void require_job_memory(std::string_view subject, const internal::Device& device, const JobMemory& job) {
  require_memory(subject, job.arrays + job.scratch, device);
  require_host_memory(subject,
                      job.host_only + job.arrays + (device.limits().shares_host_memory ? job.scratch : 0));
}

}  // namespace bandwright::cli
