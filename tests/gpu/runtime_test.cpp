#include "core/shared_library.h"
#include "device/gpu/runtime/messages.h"
#include "gpu/fixtures.h"

namespace bandwright::internal {
namespace {

TEST(SharedLibraryTest, CallsWhatItFindsAndNamesWhatItLacks) {
  EXPECT_FALSE(SharedLibrary::open("libbandwright-absent.so"));
  const std::optional<SharedLibrary> mathematics = SharedLibrary::open("libm.so.6");
  ASSERT_TRUE(mathematics);
  const EntryPoint<"fmax", double(double, double)> larger(*mathematics);
  EXPECT_EQ(larger(2.0, 3.0), 3.0);
  EXPECT_THAT([&] { return mathematics->address_of("absent"); },
              fails_with(ErrorCode::device_unavailable, "libm.so.6 has no absent"));
}

TEST(SharedLibraryTest, TellsABrokenLibraryFromAnAbsentOne) {
  const ScratchFolder folder;
  const std::string absent = "libbandwright-absent.so";
  const std::string empty = folder.path() / "libempty.so";
  write_file(empty, "");
  EXPECT_EQ(SharedLibrary::why_none_opens({absent}), "was not found");
  EXPECT_THAT(SharedLibrary::why_none_opens({absent, empty}), testing::StartsWith("did not load (" + empty));
}

TEST(Messages, GiveSizesInTheLargestUnit) {
  EXPECT_EQ(describe_bytes(1023), "1023 bytes");
  EXPECT_EQ(describe_bytes(48 << 10), "48 KiB");
  EXPECT_EQ(describe_bytes(85'029'158'912), "79.2 GiB");
  EXPECT_EQ(describe_bytes(~std::size_t{0}), "16 EiB");
}

TEST(Messages, PickTheFirstErrorOfALog) {
  EXPECT_EQ(
      first_diagnostic("a(1): warning: unused\n  int error;\n\n a(2): error: no x\r\na(3): error: no y\n"),
      "a(2): error: no x");
  EXPECT_EQ(first_diagnostic("a(1): warning: unused\nptxas error   : too much shared data\n"),
            "ptxas error   : too much shared data");
  EXPECT_EQ(first_diagnostic("\nlinking failed\nsorry\n"), "linking failed");
  EXPECT_EQ(first_diagnostic(""), "the compiler gave no reason");
}

}  // namespace
}  // namespace bandwright::internal
