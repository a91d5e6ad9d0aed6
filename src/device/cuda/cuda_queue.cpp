#include "device/cuda/cuda_queue.h"

#include <array>
#include <utility>

#include "core/fail.h"
#include "device/cuda/cuda_function.h"
#include "device/gpu/gpu_device.h"

namespace bandwright::internal {
namespace {

constexpr std::uintptr_t kStreamPerThread = 2;

class CudaQueue final : public GpuQueue {
 public:
  CudaQueue(std::shared_ptr<const CudaContext> context, const QueueOptions& options)
      : context_(std::move(context)) {
    // That handle names another stream on each thread, which would leave our scratch memory unguarded.
    if (options.cuda_stream && reinterpret_cast<std::uintptr_t>(*options.cuda_stream) == kStreamPerThread)
      fail(ErrorCode::invalid_argument,
           "cudaStreamPerThread is not one stream; create a stream, and give that");
    if (options.cuda_stream) {
      borrow_stream(static_cast<cuda::Stream>(*options.cuda_stream));
    } else {
      // Non-blocking, so that it neither waits for the process's default stream nor holds it up.
      context_->call(driver_->stream_create, &stream_, cuda::kStreamNonBlocking);
      own_stream_ = CudaOwned<cuda::Stream>(stream_, {context_.get()});
    }
    for (Mark& mark : marks_) {
      cuda::Event event = nullptr;
      context_->call(driver_->event_create, &event, cuda::kEventDefault);
      mark.event = CudaOwned<cuda::Event>(event, {context_.get()});
    }
  }
  CudaQueue(const CudaQueue&) = delete;
  CudaQueue& operator=(const CudaQueue&) = delete;
  ~CudaQueue() override { context_->clean_up(driver_->stream_synchronize, stream_); }

  void record(int mark) override {
    Mark& chosen = marks_.at(static_cast<std::size_t>(mark));
    context_->call(driver_->event_record, chosen.event.get(), stream_);
    chosen.recorded = true;
  }

  void wait() override { context_->call(driver_->stream_synchronize, stream_); }

  double milliseconds(int from_mark, int to_mark) override {
    float elapsed = 0;
    context_->call(driver_->event_elapsed_time, &elapsed, event_of(from_mark), event_of(to_mark));
    return elapsed;
  }

 private:
  struct Mark {
    CudaOwned<cuda::Event> event;
    bool recorded = false;
  };

  void copy_up(std::span<const std::byte> from, Memory to, std::size_t offset) override {
    context_->call(driver_->upload, cuda::address_of(to.handle) + offset, from.data(), from.size(), stream_);
  }

  void copy_down(Memory from, std::span<std::byte> to, std::size_t offset) override {
    context_->call(driver_->download, to.data(), cuda::address_of(from.handle) + offset, to.size(), stream_);
  }

  void dispatch(const GpuFunction& function, Index groups, const GpuArguments& arguments) override {
    dynamic_cast<const CudaFunction&>(function).launch(stream_, groups, arguments);
  }

  void clear(Memory memory, Index first, Index words) override {
    context_->call(driver_->fill_words, cuda::address_of(memory.handle) + first * sizeof(unsigned), 0U,
                   static_cast<std::size_t>(words), stream_);
  }

  void borrow_stream(cuda::Stream stream) {
    cuda::Context owner = nullptr;
    context_->call(driver_->stream_get_context, stream, &owner);
    if (owner != context_->get()) {
      fail(ErrorCode::invalid_argument, "{}: the stream belongs to another device or context",
           context_->id());
    }
    stream_ = stream;
  }

  [[nodiscard]] cuda::Event event_of(int mark) const {
    const Mark& chosen = marks_.at(static_cast<std::size_t>(mark));
    if (!chosen.recorded) {
      fail(ErrorCode::invalid_argument, "{}: mark {} was never recorded", context_->id(), mark);
    }
    return chosen.event.get();
  }

  const cuda::Driver* driver_ = &cuda::driver();
  std::shared_ptr<const CudaContext> context_;
  CudaOwned<cuda::Stream> own_stream_;
  cuda::Stream stream_ = nullptr;
  std::array<Mark, kMarks> marks_;
};

}  // namespace

std::unique_ptr<Queue> make_cuda_queue(std::shared_ptr<const CudaContext> context,
                                       const QueueOptions& options) {
  return std::make_unique<CudaQueue>(std::move(context), options);
}

}  // namespace bandwright::internal
