#include "in_parallel.h"

#include <algorithm>
#include <exception>

#include "core/fail.h"
#include "run/share_out.h"
#include "terminal.h"

namespace bandwright::cli {

using namespace internal;

int files_at_once(const Team& team, const Device& device, int most) {
  if (!team.is_shared()) return most;
  if (device.limits().shares_host_memory) return 1;
  const auto gpus = std::ssize(team.members) - std::ranges::count_if(team.members, &Member::is_host);
  return static_cast<int>(divide_up(most, gpus));
}

std::vector<std::optional<std::string>> try_in_parallel(
    const Team& team, std::size_t count, int most_at_once,
    const std::function<void(std::size_t, const Team&)>& work) {
  std::vector<std::optional<std::string>> errors(count);
  const auto seats = [&](const Device& device) { return files_at_once(team, device, most_at_once); };
  share_out(team, static_cast<Index>(count), seats, [&](Index index, const Seat& seat) {
    try {
      work(index, team.only(seat.device));
    } catch (const Error& error) {
      if (error.code() == ErrorCode::device_failure)
        fail(error.code(), "{}; the batch ends here, and the files that were finished stay", error.what());
      errors[index] = error.what();
    } catch (const std::exception& error) {
      errors[index] = message_of(error);
    }
  });
  return errors;
}

}  // namespace bandwright::cli
