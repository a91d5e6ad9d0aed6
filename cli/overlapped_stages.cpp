#include "overlapped_stages.h"

#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "run/turnstile.h"

namespace bandwright::cli {

using namespace internal;

void overlap_stages(Index items, int slots, std::span<const Stage> stages) {
  std::vector<Turnstile> turns(stages.size());
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  const auto stop = [&] {
    if (!has_failed.test_and_set()) failure = std::current_exception();
    for (Turnstile& turn : turns) turn.close();
  };
  const auto serve = [&](int slot) {
    try {
      for (Index item = slot; item < items; item += slots) {
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
          if (!turns[stage].wait_for(static_cast<std::uint32_t>(item))) return;
          stages[stage](item, slot);
          turns[stage].next();
        }
      }
    } catch (...) {
      stop();
    }
  };
  {
    std::vector<std::jthread> others;
    try {
      for (int slot = 1; slot < slots; ++slot) others.emplace_back(serve, slot);
    } catch (...) {
      stop();  // Or the threads that did start would wait for the others' items.
    }
    serve(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace bandwright::cli
