#include "device/opencl/opencl_queue.h"

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "core/fail.h"
#include "device/gpu/gpu_device.h"
#include "device/opencl/opencl_function.h"

namespace bandwright::internal {
namespace {

class OpenClQueue final : public GpuQueue {
 public:
  explicit OpenClQueue(const OpenClContext& context)
      : device_id_(context.id()),
        queue_(opencl::create(device_id_, api_->create_queue, context.get(), context.hardware().device,
                              cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE})) {}
  OpenClQueue(const OpenClQueue&) = delete;
  OpenClQueue& operator=(const OpenClQueue&) = delete;
  ~OpenClQueue() override { api_->finish(queue_.get()); }

  void record(int mark) override {
    marks_.at(static_cast<std::size_t>(mark)) =
        opencl::enqueue(device_id_, api_->enqueue_marker, queue_.get());
    flush();
  }

  void wait() override {
    opencl::call(device_id_, api_->finish, queue_.get());
    while (!unconfirmed_.empty()) confirm_oldest();
  }

  double milliseconds(int from_mark, int to_mark) override {
    const auto elapsed = static_cast<std::int64_t>(nanoseconds_at(to_mark) - nanoseconds_at(from_mark));
    return static_cast<double>(elapsed) * 1e-6;
  }

 private:
  void copy_up(std::span<const std::byte> from, Memory to, std::size_t offset) override {
    copy(api_->write_buffer, to, offset, from);
  }

  void copy_down(Memory from, std::span<std::byte> to, std::size_t offset) override {
    copy(api_->read_buffer, from, offset, to);
  }

  void dispatch(const GpuFunction& function, Index groups, const GpuArguments& arguments) override {
    follow(dynamic_cast<const OpenClFunction&>(function).enqueue(queue_.get(), groups, arguments));
  }

  template <class Entry, class Byte>
  void copy(const Entry& entry, Memory buffer, std::size_t offset, std::span<Byte> host) {
    follow(opencl::enqueue(device_id_, entry, queue_.get(), static_cast<cl_mem>(buffer.handle),
                           cl_bool{CL_FALSE}, offset, host.size(), host.data()));
  }

  void follow(opencl::Owned<cl_event> command) {
    constexpr std::size_t kMostUnconfirmed = 1024;
    unconfirmed_.push_back(std::move(command));
    flush();
    if (unconfirmed_.size() > kMostUnconfirmed) confirm_oldest();
  }

  /// clFinish succeeds even if a command was terminated, as by a display's watchdog. Only its event tells.
  void confirm_oldest() {
    const opencl::Owned<cl_event> command = std::move(unconfirmed_.front());
    unconfirmed_.pop_front();
    cl_event event = command.get();
    opencl::call(device_id_, api_->wait_for_events, 1U, &event);
  }

  /// Without this a driver may hold commands back until `wait()`, and nothing would overlap.
  void flush() { opencl::call(device_id_, api_->flush, queue_.get()); }

  [[nodiscard]] cl_ulong nanoseconds_at(int mark) const {
    cl_event event = marks_.at(static_cast<std::size_t>(mark)).get();
    if (event == nullptr)
      fail(ErrorCode::invalid_argument, "{}: mark {} was never recorded", device_id_, mark);
    // On a busy NVIDIA GPU, a marker can still count as running just after clFinish.
    opencl::call(device_id_, api_->wait_for_events, 1U, &event);
    return opencl::query<cl_ulong>(device_id_, api_->get_profiling_info, event,
                                   cl_profiling_info{CL_PROFILING_COMMAND_END});
  }

  const opencl::Api* api_ = &opencl::api();
  std::string device_id_;
  opencl::Owned<cl_command_queue> queue_;
  std::array<opencl::Owned<cl_event>, kMarks> marks_;
  std::deque<opencl::Owned<cl_event>> unconfirmed_;
};

}  // namespace

std::unique_ptr<Queue> make_opencl_queue(const OpenClContext& context) {
  return std::make_unique<OpenClQueue>(context);
}

}  // namespace bandwright::internal
