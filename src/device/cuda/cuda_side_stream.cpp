#include "device/cuda/cuda_side_stream.h"

#include <fmt/format.h>

#include <string>

#include "device/cuda/cuda_context.h"

namespace bandwright::internal {
namespace {

class CudaSideStream final : public SideStream {
 public:
  CudaSideStream(cuda::Handle device, const std::string& id) : context_(device, id) {
    cuda::Stream stream = nullptr;
    context_.call(driver_->stream_create, &stream, cuda::kStreamNonBlocking);
    stream_ = CudaOwned<cuda::Stream>(stream, {&context_});
    cuda::Event event = nullptr;
    context_.call(driver_->event_create, &event, cuda::kEventDisableTiming);
    event_ = CudaOwned<cuda::Event>(event, {&context_});
  }

  [[nodiscard]] void* handle() const override { return stream_.get(); }
  void follow(void* theirs) override { order(static_cast<cuda::Stream>(theirs), stream_.get()); }
  void precede(void* theirs) override { order(stream_.get(), static_cast<cuda::Stream>(theirs)); }

 private:
  /// A wait takes the event as it stands, so the next call may record it again at once.
  void order(cuda::Stream first, cuda::Stream second) const {
    context_.call(driver_->event_record, event_.get(), first);
    context_.call(driver_->stream_wait_event, second, event_.get(), 0U);
  }

  const cuda::Driver* driver_ = &cuda::driver();
  CudaContext context_;
  CudaOwned<cuda::Stream> stream_;
  CudaOwned<cuda::Event> event_;
};

}  // namespace

std::unique_ptr<SideStream> open_cuda_side_stream(int index) {
  const std::string id = fmt::format("cuda:{}", index);
  cuda::Handle device = 0;
  cuda::call(id, cuda::driver().device_get, &device, index);
  return std::make_unique<CudaSideStream>(device, id);
}

}  // namespace bandwright::internal
