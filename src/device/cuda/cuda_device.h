// NVIDIA GPUs, through the CUDA driver and NVRTC. Both are loaded on first use.
#pragma once

#include <memory>
#include <vector>

#include "device/device.h"

namespace bandwright::internal {

/// Never empty: throws `device_unavailable`, with the remedy, if the driver, NVRTC or a GPU is missing.
/// Creates no context.
std::vector<DeviceInfo> list_cuda_devices();

/// Opens "cuda:`index`" in its primary context, which the rest of the process shares.
std::shared_ptr<Device> open_cuda_device(int index, const DeviceOptions& options);

}  // namespace bandwright::internal
