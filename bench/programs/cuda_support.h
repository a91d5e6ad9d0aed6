// Owners and timing for the peers that are written on the CUDA runtime and cuFFT.
#pragma once

#include <cuda_runtime.h>
#include <cufft.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bandwright/error.h"
#include "measurement.h"

namespace bandwright::bench {

inline void check(cudaError_t status, ErrorCode code = ErrorCode::device_failure) {
  if (status != cudaSuccess) throw Error(code, std::string("CUDA: ") + cudaGetErrorString(status));
}

inline void check(cufftResult status) {
  if (status == CUFFT_NOT_SUPPORTED) throw Error(ErrorCode::unsupported, "cuFFT does not support this job");
  if (status != CUFFT_SUCCESS)
    throw Error(ErrorCode::device_failure, "cuFFT: error " + std::to_string(status));
}

inline std::string name_of_first_device() {
  cudaDeviceProp properties;
  check(cudaGetDeviceProperties(&properties, 0));
  return properties.name;
}

template <class T>
class DeviceArray {
 public:
  /// Every bit is set, so that a float which nothing writes is NaN.
  explicit DeviceArray(std::size_t count) : count_(count) {
    T* memory = nullptr;
    check(cudaMalloc(&memory, count * sizeof(T)));
    memory_.reset(memory);
    check(cudaMemset(memory, 0xff, count * sizeof(T)));
  }

  explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
    check(cudaMemcpy(get(), values.data(), count_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  [[nodiscard]] T* get() const { return memory_.get(); }

  [[nodiscard]] T fetch(std::size_t index) const {
    T value;
    check(cudaMemcpy(&value, get() + index, sizeof(T), cudaMemcpyDeviceToHost));
    return value;
  }

 private:
  std::size_t count_;
  std::unique_ptr<T, cudaError_t (*)(void*)> memory_{nullptr, cudaFree};
};

/// A batch of complex transforms, whose inputs begin `distance` apart and whose outputs are packed.
class CufftBatch {
 public:
  CufftBatch(int size, int count, int distance, cufftType type) {
    check(cufftPlanMany(&plan_, 1, &size, &size, 1, distance, &size, 1, size, type, count));
  }
  /// With packed inputs too, by the plainest of cuFFT's layouts.
  CufftBatch(int size, int count) { check(cufftPlan1d(&plan_, size, CUFFT_C2C, count)); }
  CufftBatch(const CufftBatch&) = delete;
  CufftBatch& operator=(const CufftBatch&) = delete;
  ~CufftBatch() { cufftDestroy(plan_); }

  void run(float2* from, float2* to, int direction) const { check(cufftExecC2C(plan_, from, to, direction)); }
  void run(double2* from, double2* to, int direction) const {
    check(cufftExecZ2Z(plan_, from, to, direction));
  }

 private:
  cufftHandle plan_ = 0;
};

/// The median time that the device takes over what `enqueue` puts on the default stream. What `prepare`
/// puts there before each run is not timed.
template <class Enqueue>
double median_device_milliseconds(Enqueue enqueue, const std::function<void()>& prepare = {}) {
  const auto make_event = [] {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event));
    return std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>(event, cudaEventDestroy);
  };
  const auto start = make_event(), stop = make_event();
  return median_milliseconds([&] {
    if (prepare) prepare();
    check(cudaEventRecord(start.get()));
    enqueue();
    check(cudaGetLastError());
    check(cudaEventRecord(stop.get()));
    check(cudaEventSynchronize(stop.get()));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
    return milliseconds;
  });
}

}  // namespace bandwright::bench
