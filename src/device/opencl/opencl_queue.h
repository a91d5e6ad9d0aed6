#pragma once

#include <memory>

#include "device/device.h"
#include "device/opencl/opencl_context.h"

namespace bandwright::internal {

std::unique_ptr<Queue> make_opencl_queue(const OpenClContext& context);

}  // namespace bandwright::internal
