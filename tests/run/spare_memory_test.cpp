#include "core/spare_memory.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/fail.h"

namespace bandwright::internal::testing {
namespace {

class Spares : public ::testing::Test {
 protected:
  Allocation lend(std::size_t bytes) {
    return spares_->lend(bytes, [&] {
      if (in_use_ + bytes > 2000) fail(ErrorCode::out_of_memory, "no more");
      ++allocations_;
      in_use_ += bytes;
      return Allocation(this, [this, bytes](void* /*handle*/) { in_use_ -= bytes; });
    });
  }

  int allocations_ = 0;
  std::size_t in_use_ = 0;
  std::shared_ptr<SpareMemory> spares_ = std::make_shared<SpareMemory>(1000);
};

TEST_F(Spares, ServeOneBorrowerOfAboutTheirSize) {
  lend(100);
  const Allocation again = lend(90);
  EXPECT_EQ(allocations_, 1);
  lend(100);
  lend(101);
  lend(50);
  EXPECT_EQ(allocations_, 4);
}

TEST_F(Spares, StayWithinTheirBound) {
  for (const std::size_t bytes : {300, 400, 501, 1001}) lend(bytes);
  EXPECT_EQ(in_use_, 901);
}

TEST_F(Spares, AreFreedForOneThatNeedsTheRoom) {
  lend(900);
  EXPECT_NO_THROW(lend(1500));
  EXPECT_THROW(lend(2001), Error);
}

TEST_F(Spares, ServeAChildThatInheritedTheirLock) {
  Allocation inherited = lend(100);
  int status = -1;
  const auto fork_and_borrow = [&](void* /*handle*/) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(10);
      inherited.reset();
      lend(100);
      _exit(in_use_ == 0 ? 0 : 1);
    }
    waitpid(child, &status, 0);
  };
  spares_->lend(500, [&] { return Allocation(this, fork_and_borrow); });
  // Spares that make room are freed under the lock.
  EXPECT_THROW(lend(2001), Error);
  EXPECT_EQ(status, 0);
}

TEST_F(Spares, MayBeOutlived) {
  Allocation late = lend(100);
  lend(200);
  spares_.reset();
  EXPECT_EQ(in_use_, 100);
  late.reset();
  EXPECT_EQ(in_use_, 0);
}

}  // namespace
}  // namespace bandwright::internal::testing
