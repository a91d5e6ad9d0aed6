// What can be learnt of OpenCL's devices without a context.
#pragma once

#include <string>
#include <vector>

#include "device/device.h"
#include "device/gpu/kernel_source.h"
#include "device/opencl/opencl_api.h"

namespace bandwright::internal {

struct OpenClHardware {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  DeviceInfo info;
  GpuResources resources;
  std::size_t largest_buffer = 0;  ///< In bytes, as the driver states it. Some allow more.
  std::string identity;            ///< Changes with the device, its driver and its compiler.
};

/// The devices that can run our kernels, platform by platform. Throws `device_unavailable` if none can.
std::vector<OpenClHardware> find_opencl_hardware();

}  // namespace bandwright::internal
