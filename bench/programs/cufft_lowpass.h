// An ImageJob with `wrap` edges on cuFFT, in the two ways that an expert would try. Planning, compiling and
// allocating are not timed.
#pragma once

#include <cufftXt.h>
#include <nvrtc.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "cuda_support.h"
#include "device_images.h"
#include "image_job.h"

namespace bandwright::bench {

inline void check(nvrtcResult status) {
  if (status != NVRTC_SUCCESS)
    throw Error(ErrorCode::device_failure, std::string("NVRTC: ") + nvrtcGetErrorString(status));
}

/// Code for cuFFT to link into its own kernels.
inline std::vector<char> compile_for_linking(const std::string& source) {
  int major = 0, minor = 0;
  check(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  check(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
  const std::string architecture = "-arch=compute_" + std::to_string(10 * major + minor);
  const char* const options[] = {architecture.c_str(), "-dlto", "-rdc=true"};

  nvrtcProgram program = nullptr;
  check(nvrtcCreateProgram(&program, source.c_str(), "callback", 0, nullptr, nullptr));
  const std::unique_ptr<nvrtcProgram, nvrtcResult (*)(nvrtcProgram*)> owner(&program, nvrtcDestroyProgram);
  check(nvrtcCompileProgram(program, std::size(options), options));
  std::size_t bytes = 0;
  check(nvrtcGetLTOIRSize(program, &bytes));
  std::vector<char> code(bytes);
  check(nvrtcGetLTOIR(program, code.data()));
  return code;
}

struct CufftCallback {
  cufftXtCallbackType type;
  const char* name;
  std::vector<char> code;
  void* argument = nullptr;
};

/// The real transforms of all a job's planes, one way.
class CufftPlanes {
 public:
  CufftPlanes(const ImageJob& job, cufftType type, std::vector<CufftCallback> callbacks = {})
      : callbacks_(std::move(callbacks)) {
    check(cufftCreate(&plan_));
    owner_.reset(&plan_);
    for (CufftCallback& callback : callbacks_) {
      check(cufftXtSetJITCallback(plan_, callback.name, callback.code.data(), callback.code.size(),
                                  callback.type, &callback.argument));
    }
    int shape[] = {job.height, job.width};
    std::size_t work_bytes = 0;
    check(cufftMakePlanMany(plan_, 2, shape, nullptr, 1, 0, nullptr, 1, 0, type, job.planes, &work_bytes));
  }
  CufftPlanes(const CufftPlanes&) = delete;
  CufftPlanes& operator=(const CufftPlanes&) = delete;

  void run(float* from, float2* to) const { check(cufftExecR2C(plan_, from, to)); }
  void run(float2* from, float* to) const { check(cufftExecC2R(plan_, from, to)); }

 private:
  std::vector<CufftCallback> callbacks_;  // cuFFT keeps only their addresses.
  cufftHandle plan_ = 0;
  std::unique_ptr<cufftHandle, void (*)(cufftHandle*)> owner_{nullptr,
                                                              [](cufftHandle* plan) { cufftDestroy(*plan); }};
};

namespace lowpass_kernels {

static __global__ void widen(const uchar4* __restrict__ pixels, float4* __restrict__ reals, unsigned quads) {
  const unsigned quad = blockIdx.x * kLanes + threadIdx.x;
  if (quad >= quads) return;
  const uchar4 four = pixels[quad];
  reals[quad] = make_float4(four.x, four.y, four.z, four.w);
}

// The grid is bins x rows x planes. The steps are in cutoffs per bin.
static __global__ void mask(float2* spectra, int bins, float2 steps, float scale) {
  const int u = blockIdx.x * kLanes + threadIdx.x, v = blockIdx.y, height = gridDim.y;
  if (u >= bins) return;
  const float fx = u * steps.x, fy = min(v, height - v) * steps.y, squared = fx * fx + fy * fy;
  const float gain = __fdividef(scale, 1 + squared * squared);
  float2& bin = spectra[(std::size_t{blockIdx.z} * height + v) * bins + u];
  bin = make_float2(bin.x * gain, bin.y * gain);
}

__device__ inline unsigned char level(float value) { return __float2int_rn(fminf(fmaxf(value, 0), 255)); }

static __global__ void narrow(const float4* __restrict__ reals, uchar4* __restrict__ pixels, unsigned quads) {
  const unsigned quad = blockIdx.x * kLanes + threadIdx.x;
  if (quad >= quads) return;
  const float4 four = reals[quad];
  pixels[quad] = make_uchar4(level(four.x), level(four.y), level(four.z), level(four.w));
}

// The same three steps as callbacks. WIDTH, HEIGHT and CUTOFF come before them, as constants.
constexpr const char* kWiden = R"(
  __device__ float widen(void*, unsigned long long index, void* pixels, void*) {
    return static_cast<const unsigned char*>(pixels)[index];
  })";

constexpr const char* kMask = R"(
  __device__ float2 mask(void* spectra, unsigned long long wide_index, void*, void*) {
    constexpr unsigned kBins = WIDTH / 2 + 1;
    const unsigned index = wide_index, u = index % kBins, v = index / kBins % HEIGHT;
    const float fx = u * (1 / CUTOFF / WIDTH), fy = min(v, HEIGHT - v) * (1 / CUTOFF / HEIGHT);
    const float squared = fx * fx + fy * fy, gain = __fdividef(1.f / WIDTH / HEIGHT, 1 + squared * squared);
    const float2 bin = static_cast<const float2*>(spectra)[index];
    return make_float2(bin.x * gain, bin.y * gain);
  })";

constexpr const char* kNarrow = R"(
  __device__ void narrow(void*, unsigned long long index, float value, void* pixels, void*) {
    static_cast<unsigned char*>(pixels)[index] = __float2int_rn(fminf(fmaxf(value, 0), 255));
  })";

}  // namespace lowpass_kernels

/// Each way filters the input into `output` many times, and gives the median.
class CufftLowpass {
 public:
  CufftLowpass(const ImageJob& job, const DevicePixels& input) : job_(job), input_(input) {}

  [[nodiscard]] double with_plain_calls(const DevicePixels& output) const {
    using namespace lowpass_kernels;
    const CufftPlanes forward(job_, CUFFT_R2C), inverse(job_, CUFFT_C2R);
    const auto quads = static_cast<unsigned>(quads_of(job_));
    const unsigned blocks = (quads + kLanes - 1) / kLanes;
    const dim3 mask_blocks((bins_ + kLanes - 1) / kLanes, job_.height, job_.planes);
    const float2 steps = make_float2(1 / ImageJob::kCutoff / job_.width, 1 / ImageJob::kCutoff / job_.height);
    float4* const real_quads = reinterpret_cast<float4*>(reals_.get());
    return median_device_milliseconds([&] {
      widen<<<blocks, kLanes>>>(reinterpret_cast<const uchar4*>(input_.get()), real_quads, quads);
      forward.run(reals_.get(), spectra_.get());
      mask<<<mask_blocks, kLanes>>>(spectra_.get(), bins_, steps, 1.f / job_.width / job_.height);
      inverse.run(spectra_.get(), reals_.get());
      narrow<<<blocks, kLanes>>>(real_quads, reinterpret_cast<uchar4*>(output.get()), quads);
    });
  }

  [[nodiscard]] double with_callbacks(const DevicePixels& output) const {
    using namespace lowpass_kernels;
    const std::string constants = "constexpr unsigned WIDTH = " + std::to_string(job_.width) +
                                  ", HEIGHT = " + std::to_string(job_.height) +
                                  "; constexpr float CUTOFF = " + std::to_string(ImageJob::kCutoff) + ";";
    const CufftPlanes forward(job_, CUFFT_R2C,
                              {{CUFFT_CB_LD_REAL, "widen", compile_for_linking(kWiden), input_.get()}});
    const CufftPlanes inverse(job_, CUFFT_C2R,
                              {{CUFFT_CB_LD_COMPLEX, "mask", compile_for_linking(constants + kMask)},
                               {CUFFT_CB_ST_REAL, "narrow", compile_for_linking(kNarrow), output.get()}});
    return median_device_milliseconds([&] {
      forward.run(reals_.get(), spectra_.get());
      inverse.run(spectra_.get(), reals_.get());
    });
  }

 private:
  ImageJob job_;
  const DevicePixels& input_;
  int bins_ = job_.width / 2 + 1;
  DeviceArray<float> reals_{4 * quads_of(job_)};
  DeviceArray<float2> spectra_{job_.pixels() / job_.width * bins_};
};

}  // namespace bandwright::bench
