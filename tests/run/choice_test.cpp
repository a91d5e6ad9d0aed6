// Which devices a job gets: `all`, and the guesses behind `auto`.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "audio/paths.h"
#include "device/gpu/gpu_device.h"
#include "device/gpu/gpu_record.h"
#include "run/device_choice.h"
#include "run/registry.h"
#include "support/jobs.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr GpuResources kLargeGpu{.local_bytes = 232448,
                                 .lanes = 1024,
                                 .has_double = true,
                                 .memory_bytes = Index{80} << 30,
                                 .speed = {132, 2}};

std::vector<std::string> distinct_ids(const std::vector<DeviceInfo>& devices) {
  std::vector<std::string> ids;
  for (const DeviceInfo& device : distinct_hardware(devices)) ids.push_back(device.id);
  return ids;
}

TEST(AllDevices, HasEachPieceOfHardwareOnce) {
  const auto card = [](const char* id, std::uint32_t vendor, const char* driver) {
    return DeviceInfo{.id = id, .is_gpu = true, .vendor = vendor, .driver = driver};
  };
  std::vector<DeviceInfo> devices = {{.id = "cpu"},
                                     card("cuda:0", 0x10DE, "CUDA"),
                                     card("cuda:1", 0x10DE, "CUDA"),
                                     {.id = "opencl:0", .driver = "Portable Computing Language"},
                                     card("opencl:1", 0x10DE, "NVIDIA CUDA"),
                                     card("opencl:2", 0x10DE, "NVIDIA CUDA"),
                                     card("opencl:3", 0x1002, "ROCm"),
                                     card("opencl:4", 0x1002, "rusticl")};
  EXPECT_THAT(distinct_ids(devices), ElementsAre("cpu", "cuda:0", "cuda:1", "opencl:3"));
  std::erase_if(devices, [](const DeviceInfo& device) { return device.driver == "CUDA"; });
  EXPECT_THAT(distinct_ids(devices), ElementsAre("cpu", "opencl:1", "opencl:2", "opencl:3"));
}

TEST(UnknownDevice, IsToldOfListsOnlyWhereTheyServe) {
  for (const char* name : {"gpu", "cpu:1", "cuda:", "cuda:x", "opencl:-1", ""}) {
    EXPECT_THAT([&] { return DeviceChoice(name, {}).is_auto(); },
                ThrowsMessage<Error>(HasSubstr("use auto, all, or")));
    EXPECT_THAT([&] { return open_device(name); }, ThrowsMessage<Error>(HasSubstr("use auto, cpu,")));
  }
}

class CostModel : public ::testing::Test {
 protected:
  /// For a job of this many operations that reads and writes as many bytes.
  [[nodiscard]] static bool gpu_wins(double operations, double bytes, const GpuState& state = {},
                                     int threads = 8) {
    const JobSketch job{.input = {bytes}, .output = {bytes}};
    const Workload workload{.operations = operations};
    const Limits cpu{.float32 = {.lines_abreast = 8}, .threads = threads};
    return gpu_milliseconds(job, workload, gpu_limits(kLargeGpu, threads), state) <
           cpu_milliseconds(job, workload, cpu);
  }
};

TEST_F(CostModel, CountsTheStartUp) {
  EXPECT_FALSE(gpu_wins(2e9, 1e6));
  EXPECT_TRUE(gpu_wins(2e9, 1e6, {.is_open = true}));
  EXPECT_TRUE(gpu_wins(4e10, 1e6));
}

TEST_F(CostModel, CountsKernelsThatAreNotCached) {
  EXPECT_FALSE(gpu_wins(4e10, 1e6, {.kernels_to_compile = 8}));
}

TEST_F(CostModel, CountsTheWriterAndTheThreads) {
  EXPECT_FALSE(gpu_wins(4e10, 1e10));
  EXPECT_FALSE(gpu_wins(8e9, 1e6));
  EXPECT_TRUE(gpu_wins(8e9, 1e6, {}, 1));
}

TEST_F(CostModel, CountsTheBus) {
  const JobSketch job{.input = {1e9}, .output = {1e9}, .has_chunks = false};
  const Limits cpu{.float32 = {.lines_abreast = 8}, .threads = 8};
  const Workload little{.operations = 1e8};
  EXPECT_GT(gpu_milliseconds(job, little, gpu_limits(kLargeGpu, 8), {.is_open = true}),
            cpu_milliseconds(job, little, cpu));
}

class HelperDelay : public ::testing::Test {
 protected:
  /// For a helper that takes `slowness` times as long as the GPU, in the GPU's times for one piece.
  [[nodiscard]] static double delay(double pieces, double slowness, const RoomAhead& room = {},
                                    int kernels = 0) {
    const Limits gpu = gpu_limits(kLargeGpu, 16);
    constexpr double kPieceOperations = 1e10;
    const double piece_ms = gpu_milliseconds({}, {.operations = kPieceOperations}, gpu, {.is_open = true});
    return helper_delay_milliseconds({.pieces = pieces, .room = room},
                                     {.operations = pieces * kPieceOperations}, gpu, kernels,
                                     slowness * piece_ms) /
           piece_ms;
  }
};

TEST_F(HelperDelay, IsAGainWhileTheGpuHasWorkAndRoom) {
  EXPECT_NEAR(delay(100, 4), -20, 1e-9);
  EXPECT_NEAR(delay(100, 4, {.pieces = 4}), -20, 1e-9);
}

TEST_F(HelperDelay, CountsTheWaitOnceTheGpuIsOutOfEither) {
  EXPECT_NEAR(delay(1, 40), 39, 1e-9);
  EXPECT_NEAR(delay(10, 40), 30, 1e-9);
  EXPECT_NEAR(delay(1000, 40, {.pieces = 8}), 31, 1e-9);
}

TEST_F(HelperDelay, HidesTheWaitBehindCompiling) { EXPECT_NEAR(delay(10, 40, {}, 1), -1, 1e-9); }

TEST_F(HelperDelay, CountsPinningWhichOnlyALongJobRepays) {
  constexpr RoomAhead kRoom{.pieces = 32, .spare_bytes = 256 << 20};
  EXPECT_GT(delay(128, 30, kRoom), 0);
  EXPECT_LT(delay(12800, 30, kRoom), 0);
}

TEST(Workloads, GrowWithTheSoundAndWithTheLogarithmOfTheTaps) {
  const auto operations = [](Index taps, Index frames) {
    const Schedule schedule = schedule_stream({{fan_out({sparse_filter(taps, 1)}, 2)}}, Precision::float32,
                                              {.channels = 2}, {}, gpu_limits(kLargeGpu, 1));
    return workload_of(schedule, frames).operations;
  };
  const double usual = operations(1 << 13, 1 << 26);
  EXPECT_NEAR(operations(1 << 13, 1 << 27) / usual, 2, 0.01);
  EXPECT_GT(operations(1 << 18, 1 << 26), usual);
  EXPECT_LT(operations(1 << 18, 1 << 26), 4 * usual);
}

TEST(GpuRecords, TellWhichKernelsTheCacheHasWithoutADriver) {
  const std::filesystem::path folder =
      std::filesystem::path(::testing::TempDir()) / fmt::format("record-{}", getpid());
  const KernelCache cache(folder);
  EXPECT_FALSE(recall_gpu(cache, "cuda:1"));
  remember_gpu(cache, {"cuda:1", "A card of many words", kLargeGpu, "two\nlines\n"});
  cache.store("two\nlines\n" + specialise(MixPass{}, kLargeGpu).text, "binary");

  EXPECT_FALSE(recall_gpu(cache, "cuda:0"));
  const GpuRecord record = recall_gpu(cache, "cuda:1").value_or(GpuRecord{});
  EXPECT_EQ(record.id, "cuda:1");
  EXPECT_EQ(record.name, "A card of many words");
  EXPECT_EQ(record.resources.memory_bytes, kLargeGpu.memory_bytes);
  EXPECT_EQ(record.resources.speed.multiprocessors, 132);
  EXPECT_TRUE(has_kernel(cache, record, MixPass{}));
  EXPECT_FALSE(has_kernel(cache, record, ShapePass{}));
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace bandwright::internal::testing
