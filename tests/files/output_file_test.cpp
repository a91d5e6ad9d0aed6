#include "files/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <csignal>

#include "files/support.h"

namespace bandwright::internal {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

class StagedOutput : public InFolder, public ::testing::WithParamInterface<Staging> {
 protected:
  static void write_new(const Path& path) {
    OutputFile file(path, GetParam());
    file.write("new");
    file.commit();
  }
};

TEST_P(StagedOutput, AppearsOnlyWhenCommitted) {
  OutputFile file(at("out"), GetParam());
  file.write("new");
  EXPECT_FALSE(fs::exists(at("out")));
  file.commit();
  EXPECT_EQ(contents_of(at("out")), "new");
  EXPECT_THAT(listing(), ElementsAre("out"));
}

TEST_P(StagedOutput, LeavesTheOlderFileIfAbandoned) {
  OutputFile(put("out", "older"), GetParam()).write("new");
  EXPECT_EQ(contents_of(at("out")), "older");
  EXPECT_THAT(listing(), ElementsAre("out"));
}

TEST_P(StagedOutput, KeepsOlderPermissionsAndOtherwiseFollowsTheUmask) {
  fs::permissions(put("out", "older"), fs::perms{0604});
  const mode_t mask = umask(027);
  write_new(at("out"));
  write_new(at("fresh"));
  umask(mask);
  EXPECT_EQ(contents_of(at("out")), "new");
  EXPECT_EQ(fs::status(at("out")).permissions(), fs::perms{0604});
  EXPECT_EQ(fs::status(at("fresh")).permissions(), fs::perms{0640});
  EXPECT_THAT(listing(), ElementsAre("fresh", "out"));
}

TEST_P(StagedOutput, FollowsLinksEvenToNothing) {
  fs::create_directory(at("deep"));
  fs::create_symlink("deep/second", at("first"));
  fs::create_symlink("target", at("deep/second"));
  write_new(at("first"));
  EXPECT_EQ(contents_of(at("deep/target")), "new");
  put("deep/target", "older");
  write_new(at("first"));
  EXPECT_EQ(contents_of(at("deep/target")), "new");
  EXPECT_TRUE(fs::is_symlink(at("first")));
}

TEST_P(StagedOutput, ReplacesAFileWithTheLongestName) {
  const Path path = put(std::string(255, 'n'), "older");
  write_new(path);
  EXPECT_EQ(contents_of(path), "new");
}

TEST_P(StagedOutput, CleansUpWhenTheRenameFails) {
  const std::string message = error_of([&] {
    OutputFile file(at("out"), GetParam());
    fs::create_directory(at("out"));
    file.commit();
  });
  EXPECT_THAT(message, HasSubstr("is a folder"));
  EXPECT_THAT(listing(), ElementsAre("out"));
}

TEST_P(StagedOutput, NamesWhatIsWrongWithAPath) {
  fs::create_symlink("loop", at("loop"));
  EXPECT_THAT(error_of([&] { write_new(at("absent/out")); }), HasSubstr("its folder does not exist"));
  EXPECT_THAT(error_of([&] { write_new(at(".")); }), HasSubstr("is a folder"));
  EXPECT_THAT(error_of([&] { write_new(at("loop")); }), HasSubstr("symbolic links"));
}

INSTANTIATE_TEST_SUITE_P(Stagings, StagedOutput, ::testing::Values(Staging::unnamed, Staging::hidden_name),
                         [](const auto& test) {
                           return test.param == Staging::unnamed ? "Unnamed" : "HiddenName";
                         });

using Output = InFolder;

TEST_F(Output, SigkillLeavesNothing) {
  if (!Descriptor(open(at(".").c_str(), O_TMPFILE | O_WRONLY, 0600))) {
    GTEST_SKIP() << "this file system has no unnamed files";
  }
  EXPECT_EXIT(
      {
        OutputFile file(at("out"));
        file.write("new");
        std::raise(SIGKILL);
      },
      ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_THAT(listing(), IsEmpty());
}

TEST_F(Output, RespectsAReadOnlyFile) {
  if (geteuid() == 0) GTEST_SKIP() << "root may write to any file";
  fs::permissions(put("out", "older"), fs::perms::owner_read);
  EXPECT_THAT(error_of([&] { write_file(at("out"), "new"); }), HasSubstr("Permission denied"));
  EXPECT_EQ(contents_of(at("out")), "older");
}

TEST_F(Output, WritesToADeviceDirectly) {
  if (!fs::is_character_file("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  EXPECT_THAT(error_of([] { write_file("/dev/full", "new"); }),
              AllOf(StartsWith("/dev/full"), HasSubstr("no space")));
  EXPECT_TRUE(fs::is_character_file("/dev/full"));
}

}  // namespace
}  // namespace bandwright::internal
