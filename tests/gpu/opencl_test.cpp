#include <fmt/format.h>

#include <span>

#include "device/gpu/runtime/messages.h"
#include "device/opencl/opencl_context.h"
#include "device/opencl/opencl_device.h"
#include "device/opencl/opencl_function.h"
#include "gpu/fixtures.h"

namespace bandwright::internal {
namespace {

/// A kernel with the parameters that all of ours have.
KernelSource kernel_with(const std::string& body) {
  return {
      .text = fmt::format("kernel void probe(global int* out, global int* b, global int* c, global int* d,"
                          " global int* e, global int* f, int value) {{\n{}\n}}",
                          body),
      .entry = "probe",
      .lanes = 1};
}

class OpenClTest : public testing::Test {
 protected:
  void SetUp() override {
    if (const auto reason = why_unavailable([&] { context_.emplace(find_opencl_hardware().front()); })) {
      GTEST_SKIP() << *reason;
    }
  }

  /// Builds the kernel, and gives the first value that it writes.
  int run(const KernelSource& source, int value) {
    const opencl::Api& api = opencl::api();
    const auto queue = opencl::create("test", api.create_queue, context_->get(), context_->hardware().device,
                                      cl_command_queue_properties{0});
    const Allocation output = context_->allocate(sizeof value);
    const OpenClFunction function(*context_, source, cache_);
    function.enqueue(queue.get(), 1,
                     {.buffers = {Memory{output.get()}}, .values = std::as_bytes(std::span(&value, 1))});
    int result = 0;
    opencl::call("test", api.read_buffer, queue.get(), static_cast<cl_mem>(output.get()), cl_bool{CL_TRUE},
                 std::size_t{0}, sizeof result, &result, 0U, nullptr, nullptr);
    return result;
  }

  std::optional<OpenClContext> context_;
  ScratchFolder folder_;
  KernelCache cache_{folder_.path()};
};

TEST_F(OpenClTest, LoadsAKernelFromTheCacheAndMendsADamagedEntry) {
  const KernelSource source = kernel_with("*out = value + 1;");
  EXPECT_EQ(run(source, 1), 2);
  ASSERT_EQ(folder_.files().size(), 1);
  const std::filesystem::path entry = folder_.files().front();

  // Storing again would put another file under the name, and so break this link.
  const ScratchFolder other;
  std::filesystem::create_hard_link(entry, other.path() / "link");
  EXPECT_EQ(run(source, 2), 3);
  EXPECT_EQ(std::filesystem::hard_link_count(entry), 2);

  std::filesystem::resize_file(entry, std::filesystem::file_size(entry) - 1);
  EXPECT_EQ(run(source, 3), 4);
  EXPECT_EQ(std::filesystem::hard_link_count(entry), 1);
}

TEST_F(OpenClTest, ReportsTheCompilersFirstError) {
  EXPECT_THAT([&] { run(kernel_with("*out = first_unknown;\n*b = second_unknown;"), 0); },
              fails_with(ErrorCode::device_failure, "first_unknown"));
  EXPECT_THAT(folder_.files(), testing::IsEmpty());
}

TEST_F(OpenClTest, RefusesAKernelThatExceedsLocalMemory) {
  // Beyond its true limit a compiler may refuse first, so the limit is lowered.
  OpenClHardware small = context_->hardware();
  small.resources.local_bytes = 1024;
  context_.emplace(small);
  const KernelSource source = kernel_with(
      "local int memory[512]; memory[value] = 1; barrier(CLK_LOCAL_MEM_FENCE); *out = memory[value / 2];");
  EXPECT_THAT([&] { run(source, 0); }, fails_with(ErrorCode::unsupported, "the device has 1024"));
}

TEST_F(OpenClTest, NamesTheLimitOnOneBuffer) {
  if (context_->hardware().info.vendor == kNvidia) GTEST_SKIP() << "NVIDIA does not keep to its limit";
  const std::size_t largest = context_->hardware().largest_buffer;
  EXPECT_THAT([&] { return context_->allocate(2 * largest); },
              fails_with(ErrorCode::out_of_memory, "one buffer to " + describe_bytes(largest)));
}

TEST_F(OpenClTest, RefusesWhatOnlyCudaHas) {
  const std::shared_ptr<Device> device = open_opencl_device(0, {});
  EXPECT_THAT([&] { device->wrap(this); }, fails_with(ErrorCode::unsupported, "opencl:0"));
  EXPECT_THAT([&] { device->make_queue({.cuda_stream = nullptr}); },
              fails_with(ErrorCode::unsupported, "CUDA stream"));
}

}  // namespace
}  // namespace bandwright::internal
