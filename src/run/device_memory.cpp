#include "run/device_memory.h"

#include "core/host_memory.h"

namespace bandwright::internal {

void require_job_memory(std::string_view subject, const Device& device, const JobMemory& job) {
  const bool is_host = device.limits().shares_host_memory;
  if (!is_host)
    require_memory(subject, job.arrays + job.scratch, device.info().id, device.limits().memory_bytes);
  require_host_memory(subject, job.host_only + job.arrays + (is_host ? job.scratch : 0));
}

}  // namespace bandwright::internal
