// What both back ends must do. What their kernels compute is checked in tests/engine.
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <ostream>
#include <span>
#include <thread>

#include "device/cuda/cuda_device.h"
#include "device/opencl/opencl_device.h"
#include "gpu/fixtures.h"

namespace bandwright::internal {
namespace {

struct Backend {
  std::string name;
  std::vector<DeviceInfo> (*list)();
  std::shared_ptr<Device> (*open)(int, const DeviceOptions&);
};

void PrintTo(const Backend& backend, std::ostream* stream) { *stream << backend.name; }

template <class Value>
std::vector<Value> ramp(std::size_t count, Value first) {
  std::vector<Value> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

class BackendTest : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    if (const auto reason = why_unavailable([&] { devices_ = GetParam().list(); })) GTEST_SKIP() << *reason;
    const auto gpu = std::ranges::find_if(devices_, &DeviceInfo::is_gpu);
    chosen_ = gpu == devices_.end() ? devices_.front() : *gpu;
    device_ = GetParam().open(std::stoi(chosen_.id.substr(GetParam().name.size() + 1)), {});
    queue_ = device_->make_queue({});
  }

  /// Decoding floats copies them, which makes the simplest launch there is.
  std::vector<float> copy_by_kernel(Queue& queue, const std::vector<float>& values) {
    const std::size_t bytes = std::span(values).size_bytes();
    const Allocation input = device_->allocate(bytes);
    const Allocation output = device_->allocate(bytes);
    const Span frames{.count = std::ssize(values)};
    std::vector<float> result(values.size());
    queue.upload(std::as_bytes(std::span(values)), {input.get()});
    queue.launch(*device_->compile(DecodePass{}), {.input = {.memory = {input.get()}, .frames = frames},
                                                   .output = {.memory = {output.get()}, .frames = frames},
                                                   .frames = frames,
                                                   .lines = 1});
    queue.download({output.get()}, std::as_writable_bytes(std::span(result)));
    queue.wait();
    return result;
  }

  std::vector<DeviceInfo> devices_;
  DeviceInfo chosen_;
  std::shared_ptr<Device> device_;
  std::unique_ptr<Queue> queue_;
};

TEST_P(BackendTest, OpensTheDeviceThatItListed) {
  EXPECT_THAT(chosen_.id, testing::MatchesRegex(GetParam().name + ":[0-9]+"));
  EXPECT_THAT(chosen_.name, testing::MatchesRegex("[[:graph:]][[:print:]]*"));
  EXPECT_THAT(chosen_.detail, testing::HasSubstr("iB, "));
  EXPECT_EQ(device_->info().id, chosen_.id);
  EXPECT_EQ(device_->info().name, chosen_.name);
  EXPECT_GT(device_->limits().float32.largest, 0);
}

TEST_P(BackendTest, RefusesAnAbsentDevice) {
  for (const int index : {-1, 1000}) {
    EXPECT_THAT([&] { GetParam().open(index, {}); },
                fails_with(ErrorCode::device_unavailable, "; use " + GetParam().name + ":0"));
  }
}

TEST_P(BackendTest, CopiesThroughStagingMemory) {
  constexpr std::size_t kBytes = 100'003;
  const Allocation staging = device_->allocate_staging(2 * kBytes);
  const Allocation memory = device_->allocate(kBytes);
  const std::span sent(static_cast<std::uint8_t*>(staging.get()), kBytes);
  const std::span received(sent.data() + kBytes, kBytes);
  std::iota(sent.begin(), sent.end(), 1);
  std::ranges::fill(received, 0);

  queue_->upload(std::as_bytes(sent), {memory.get()});
  queue_->download({memory.get()}, std::as_writable_bytes(received));
  queue_->wait();
  EXPECT_TRUE(std::ranges::equal(sent, received));
}

TEST_P(BackendTest, CopiesInOrderAndNoMoreThanAsked) {
  const std::array first = {1, 2, 3, 4};
  const std::array second = {5, 6};
  std::array result = {0, 0, 0, 0};
  const Allocation memory = device_->allocate(sizeof first);
  queue_->upload(std::as_bytes(std::span(first)), {memory.get()});
  queue_->upload(std::as_bytes(std::span(second)), {memory.get()});
  queue_->download({memory.get()}, std::as_writable_bytes(std::span(result).first(3)));
  queue_->wait();
  EXPECT_THAT(result, testing::ElementsAre(5, 6, 3, 0));
}

TEST_P(BackendTest, AcceptsZeroBytes) {
  const Allocation memory = device_->allocate(0);
  EXPECT_NE(memory, nullptr);
  EXPECT_NE(device_->allocate_staging(0), nullptr);
  EXPECT_NO_THROW({
    queue_->upload({}, {memory.get()});
    queue_->download({memory.get()}, {});
    queue_->wait();
  });
}

TEST_P(BackendTest, AQueueFinishesItsWorkBeforeItGoes) {
  const std::vector<int> sent = ramp(1 << 20, 1);
  std::vector<int> received(sent.size());
  const Allocation memory = device_->allocate(std::span(sent).size_bytes());
  queue_->upload(std::as_bytes(std::span(sent)), {memory.get()});
  queue_->download({memory.get()}, std::as_writable_bytes(std::span(received)));
  queue_.reset();
  EXPECT_EQ(received, sent);
}

TEST_P(BackendTest, MarksTimeTheWorkBetweenThem) {
  const std::vector<std::byte> data(16 << 20);
  const Allocation memory = device_->allocate(data.size());
  // The second round reuses the marks.
  for (int round = 0; round < 2; ++round) {
    queue_->record(0);
    queue_->upload(data, {memory.get()});
    queue_->record(1);
    queue_->upload(data, {memory.get()});
    queue_->record(Queue::kMarks - 1);
    queue_->wait();
    const double first = queue_->milliseconds(0, 1);
    // No bus moves 16 MiB in ten microseconds, or takes ten seconds.
    EXPECT_GT(first, 0.01);
    EXPECT_LT(first, 10'000);
    EXPECT_GT(queue_->milliseconds(0, Queue::kMarks - 1), first);
  }
  EXPECT_THAT([&] { queue_->milliseconds(0, 2); }, fails_with(ErrorCode::invalid_argument, "mark 2"));
}

TEST_P(BackendTest, SurvivesRunningOutOfMemory) {
  constexpr std::size_t kTooMuch = std::size_t{1} << 50;
  EXPECT_THAT([&] { device_->allocate(kTooMuch); }, fails_with(ErrorCode::out_of_memory, "1 PiB"));
  const std::vector<float> values = ramp(1000, 1.0F);
  EXPECT_EQ(copy_by_kernel(*queue_, values), values);
}

TEST_P(BackendTest, CompilesATileThatCouldFillLocalMemory) {
  // Sixteen such columns take exactly 48 KiB.
  const TransformPass::Side column{.lines_adjacent = true};
  EXPECT_NO_THROW(device_->compile(TransformPass{Precision::float32, 768, 0, column, column}));
}

TEST_P(BackendTest, ThreadsShareADeviceAndAKernel) {
  std::vector<std::jthread> threads;
  for (const float first : {1e3F, 2e3F, 3e3F, 4e3F}) {
    threads.emplace_back([&, first] {
      const std::unique_ptr<Queue> queue = device_->make_queue({});
      const std::vector<float> values = ramp(777, first);
      for (int round = 0; round < 50; ++round) ASSERT_EQ(copy_by_kernel(*queue, values), values);
    });
  }
}

TEST_P(BackendTest, AQueueMayChangeThreads) {
  const std::vector<float> values = ramp(1000, 1.0F);
  std::jthread([&] { EXPECT_EQ(copy_by_kernel(*queue_, values), values); }).join();
  EXPECT_EQ(copy_by_kernel(*queue_, values), values);
}

INSTANTIATE_TEST_SUITE_P(Gpu, BackendTest,
                         testing::Values(Backend{"cuda", list_cuda_devices, open_cuda_device},
                                         Backend{"opencl", list_opencl_devices, open_opencl_device}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace bandwright::internal
