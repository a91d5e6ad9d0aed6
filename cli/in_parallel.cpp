#include "in_parallel.h"

#include <atomic>
#include <exception>
#include <new>
#include <thread>

namespace bandwright::cli {

std::vector<std::optional<std::string>> try_in_parallel(std::size_t count, int threads,
                                                        const std::function<void(std::size_t)>& work) {
  std::vector<std::optional<std::string>> errors(count);
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (const std::bad_alloc&) {
        errors[index] = "out of memory; use fewer threads";
      } catch (const std::exception& error) {
        errors[index] = error.what();
      }
    }
  };
  {
    std::vector<std::jthread> others;
    while (std::ssize(others) + 1 < threads && others.size() + 1 < count) others.emplace_back(take_turns);
    take_turns();
  }
  return errors;
}

}  // namespace bandwright::cli
