#include "core/host_memory.h"

#include <gmock/gmock.h>

#include <limits>

#include "bandwright/error.h"
#include "support.h"

namespace bandwright::internal {
namespace {

using ::testing::ThrowsMessage;

class HostMemory : public InFolder {
 protected:
  void write(const Path& name, std::string_view text) {
    std::filesystem::create_directories(at(name).parent_path());
    put(name, text);
  }
  [[nodiscard]] MemoryFiles files() const { return MemoryFiles(at("")); }
};

TEST_F(HostMemory, IsUnlimitedWhereNoFileTells) {
  EXPECT_EQ(files().group_limit(), std::numeric_limits<Index>::max());
  EXPECT_EQ(files().obtainable(), std::numeric_limits<Index>::max());
}

TEST_F(HostMemory, IsTheLeastLimitOfAnyGroupAbove) {
  write("proc/self/cgroup", "0::/jobs/7/step\n");
  write("sys/fs/cgroup/jobs/7/step/memory.max", "max\n");
  write("sys/fs/cgroup/jobs/7/memory.max", "3000\n");
  write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  EXPECT_EQ(files().group_limit(), 3000);
}

TEST_F(HostMemory, IsLimitedInAContainerThatSeesOnlyItsOwnGroup) {
  write("proc/self/cgroup", "5:cpu,cpuacct:/docker/1\n4:memory:/docker/1\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n");
  EXPECT_EQ(files().group_limit(), 2000);
}

TEST_F(HostMemory, CountsSwapCachesAndWhatWeHold) {
  write("proc/meminfo", "MemTotal: 900 kB\nMemAvailable:    100 kB\nSwapFree: 20 kB\n");
  write("proc/self/status", "Name:\tx\nRssAnon:\t  3 kB\n");
  write("proc/spl/kstat/zfs/arcstats", "c_max 4 99999\nsize    4    512\n");
  EXPECT_EQ(files().obtainable(), 123 * 1024 + 512);
}

TEST_F(HostMemory, RefusesMoreThanThereIs) {
  require_host_memory("a little", 1e6);
  EXPECT_THAT([] { require_host_memory("all", 0x1p60); },
              ThrowsMessage<Error>(HasSubstr("all needs 1073741824.0 GiB of memory, but this process has")));
}

}  // namespace
}  // namespace bandwright::internal
