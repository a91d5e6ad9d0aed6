#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "device/cuda/cuda_context.h"
#include "device/gpu/gpu_device.h"

namespace bandwright::internal {

class CudaFunction final : public GpuFunction {
 public:
  /// Loads `binary`, the cubin or PTX of `source`, on a device of that architecture (90 for 9.0) that gives
  /// a block `local_limit` bytes.
  CudaFunction(std::shared_ptr<const CudaContext> context, const std::string& binary,
               const KernelSource& source, int architecture, std::size_t local_limit);

  void launch(cuda::Stream stream, Index groups, const GpuArguments& arguments) const;

 private:
  std::shared_ptr<const CudaContext> context_;
  CudaOwned<cuda::Module> module_;
  cuda::Function function_ = nullptr;
  unsigned lanes_;
  unsigned local_bytes_;
  bool starts_early_;
};

}  // namespace bandwright::internal
