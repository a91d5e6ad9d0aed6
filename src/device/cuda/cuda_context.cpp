#include "device/cuda/cuda_context.h"

#include <utility>

namespace bandwright::internal {

CudaContext::CudaContext(cuda::Handle device, std::string id) : device_(device), id_(std::move(id)) {
  cuda::call(id_, driver_->primary_context_retain, &context_, device_);
}

CudaContext::~CudaContext() { driver_->primary_context_release(device_); }

}  // namespace bandwright::internal
