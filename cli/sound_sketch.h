#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "run/device_choice.h"
#include "sound_plan.h"

namespace bandwright::cli {

struct SoundFile {
  std::filesystem::path input;
  const SoundJob* job = nullptr;
  const SoundPlan* plan = nullptr;
};

struct Placement {
  internal::Team team;
  /// Of a lone file, if weighing the work made one. With long filters it is slow to make again.
  std::optional<internal::Schedule> cpu_schedule;
};

/// Chooses the devices for filtering all these files, each `passes` times.
Placement place_sound(internal::DeviceChoice& choice, std::span<const SoundFile> files, int passes);

}  // namespace bandwright::cli
