#include "audio/staged/timetable.h"

#include <algorithm>
#include <span>

#include "audio/staged/staged_schedule.h"
#include "audio/staged/stages.h"

namespace bandwright::internal {
namespace {

struct Beat {
  std::vector<Task> tasks;
  double cost = 0;
};

std::vector<Task> tasks_of(const Program& program, std::size_t index) {
  const Step& step = program.schedule().steps[index];
  const auto* routes = static_cast<const Route*>(program.constants()[*step.routes].get());
  std::vector<Task> tasks;
  tasks.reserve(step.lines);
  for (Index route = 0; route < step.lines; ++route) {
    tasks.push_back({index, route, cost_of(std::get<SpectralPass>(step.pass).points, routes[route].terms)});
  }
  return tasks;
}

double total_cost(std::span<const Task> tasks) {
  double total = 0;
  for (const Task& task : tasks) total += task.cost;
  return total;
}

void deal(std::span<const Task> tasks, std::span<Beat> beats) {
  for (const Task& task : tasks) {
    Beat& idlest = *std::ranges::min_element(beats, {}, &Beat::cost);
    idlest.tasks.push_back(task);
    idlest.cost += task.cost;
  }
}

}  // namespace

Timetable make_timetable(const Program& program) {
  const Schedule& schedule = program.schedule();
  std::vector<Beat> beats(1);
  for (std::size_t index = 0; index < schedule.steps.size(); ++index) {
    if (schedule.steps[index].output != kPartRing) continue;
    const Index count = schedule.steps[index].hop / schedule.hop;
    for (std::size_t repeated = 0; std::ssize(beats) < count; ++repeated) beats.push_back(beats[repeated]);

    // Every input is transformed before any product needs it, so each kind gets its share of the beats.
    const std::vector<Task> forward = tasks_of(program, index - 1);
    const std::vector<Task> sums = tasks_of(program, index);
    const double share = total_cost(forward) / (total_cost(forward) + total_cost(sums));
    const auto last_forward = static_cast<std::size_t>(share * static_cast<double>(count));
    deal(forward, std::span(beats).first(last_forward + 1));
    deal(sums, std::span(beats).subspan(last_forward));
  }
  Timetable timetable;
  for (Beat& beat : beats) timetable.push_back(std::move(beat.tasks));
  return timetable;
}

}  // namespace bandwright::internal
