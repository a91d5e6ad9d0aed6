#include "device/gpu/runtime/kernel_cache.h"

#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "gpu/fixtures.h"

namespace bandwright::internal {
namespace {

namespace fs = std::filesystem;

class KernelCacheTest : public testing::Test {
 protected:
  /// The file of the one entry.
  fs::path store_entry() {
    cache_.store("key", "binary");
    return folder_.files().at(0);
  }

  ScratchFolder folder_;
  KernelCache cache_{folder_.path()};
};

TEST_F(KernelCacheTest, KeepsAnyBytesUnderEachKey) {
  const std::string binary("\0\n\xff\r\0", 5);
  EXPECT_EQ(cache_.fetch("first"), std::nullopt);
  cache_.store("first", "stale");
  cache_.store("first", binary);
  cache_.store("second\nkey", "");

  const KernelCache later(folder_.path());
  EXPECT_EQ(later.fetch("first"), binary);
  EXPECT_EQ(later.fetch("second\nkey"), "");
  EXPECT_EQ(folder_.files().size(), 2);
}

TEST_F(KernelCacheTest, MissesWhenAnyByteIsChangedLostOrAdded) {
  const fs::path path = store_entry();
  const std::string entry = read_file(path);
  for (std::size_t i = 0; i < entry.size(); ++i) {
    std::string changed = entry;
    changed[i] ^= 1;
    for (const std::string& damaged : {changed, entry.substr(0, i), entry + entry[i]}) {
      write_file(path, damaged);
      EXPECT_EQ(cache_.fetch("key"), std::nullopt) << damaged;
    }
  }
  store_entry();
  EXPECT_EQ(cache_.fetch("key"), "binary");
}

TEST_F(KernelCacheTest, MissesWhenKeysCollide) {
  const fs::path path = store_entry();
  const ScratchFolder other;
  KernelCache(other.path()).store("kex", "binary");
  write_file(path, read_file(other.files().at(0)));
  EXPECT_EQ(cache_.fetch("key"), std::nullopt);
}

TEST_F(KernelCacheTest, MissesWhenTheDriverRefusesTheBinary) {
  store_entry();
  const auto accept = [](const std::string& binary) { return binary.size(); };
  const auto refuse = [](const std::string&) -> int { throw Error(ErrorCode::device_failure, "bad image"); };
  EXPECT_EQ(cache_.fetch("key", accept), 6);
  EXPECT_EQ(cache_.fetch("key", refuse), std::nullopt);
}

TEST_F(KernelCacheTest, MakesPrivateFoldersAndFilesWhateverTheMask) {
  const mode_t mask = umask(0);
  KernelCache(folder_.path() / "a/b").store("key", "binary");
  umask(mask);
  int made = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_.path())) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
    ++made;
  }
  EXPECT_EQ(made, 3);
}

TEST_F(KernelCacheTest, DistrustsAnEntryThatOthersMayWrite) {
  fs::permissions(store_entry(), fs::perms::others_write, fs::perm_options::add);
  EXPECT_EQ(cache_.fetch("key"), std::nullopt);
}

TEST_F(KernelCacheTest, DistrustsAnotherUsersEntry) {
  if (chown(store_entry().c_str(), geteuid() + 1, getegid()) != 0)
    GTEST_SKIP() << "giving a file away needs root";
  EXPECT_EQ(cache_.fetch("key"), std::nullopt);
}

TEST_F(KernelCacheTest, DoesNotWaitOnAPipe) {
  const fs::path path = store_entry();
  fs::remove(path);
  ASSERT_EQ(mkfifo(path.c_str(), S_IRWXU), 0);
  EXPECT_EQ(cache_.fetch("key"), std::nullopt);
}

TEST_F(KernelCacheTest, LeavesNothingBehindWhenAnEntryCannotBeReplaced) {
  const fs::path path = store_entry();
  fs::remove(path);
  fs::create_directory(path);
  cache_.store("key", "binary");
  EXPECT_EQ(cache_.fetch("key"), std::nullopt);
  EXPECT_THAT(folder_.files(), testing::ElementsAre(path));
}

TEST_F(KernelCacheTest, KeepsNothingWithoutAUsableFolder) {
  write_file(folder_.path() / "file", "");
  for (const fs::path& directory : {folder_.path() / "file/cache", fs::path()}) {
    const KernelCache cache(directory);
    cache.store("key", "binary");
    EXPECT_EQ(cache.fetch("key"), std::nullopt) << directory;
  }
}

TEST_F(KernelCacheTest, RacingWritersNeverShowAPartialEntry) {
  constexpr std::size_t kSize = 100'000;
  std::vector<std::jthread> writers;
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    writers.emplace_back([&, letter] {
      const KernelCache cache(folder_.path());
      for (int round = 0; round < 25; ++round) {
        cache.store("key", std::string(kSize, letter));
        const std::optional<std::string> seen = cache.fetch("key");
        EXPECT_TRUE(!seen || *seen == std::string(kSize, seen->front()));
      }
    });
  }
  writers.clear();
  EXPECT_EQ(folder_.files().size(), 1);
  EXPECT_TRUE(KernelCache(folder_.path()).fetch("key"));
}

TEST(KernelCacheDirectory, FollowsTheEnvironment) {
  const auto directory_for = [](const char* own, const char* xdg, const char* home) {
    const ScopedVariable first("BANDWRIGHT_CACHE_DIR", own);
    const ScopedVariable second("XDG_CACHE_HOME", xdg);
    const ScopedVariable third("HOME", home);
    return kernel_cache_directory();
  };
  EXPECT_EQ(directory_for("/own", "/xdg", "/home"), "/own");
  EXPECT_EQ(directory_for("", "/xdg", "/home"), "/xdg/bandwright");
  EXPECT_EQ(directory_for(nullptr, "relative", "/home"), "/home/.cache/bandwright");
  EXPECT_EQ(directory_for(nullptr, nullptr, nullptr), "");
}

}  // namespace
}  // namespace bandwright::internal
