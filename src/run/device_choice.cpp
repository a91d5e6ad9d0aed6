#include "run/device_choice.h"

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "run/known_gpu.h"
#include "run/registry.h"

namespace bandwright::internal {
namespace {

/// Whether the GPU would finish noticeably sooner without the CPU.
bool would_delay(const JobSketch& job, const Device& cpu, const Device& gpu) {
  constexpr double kNoticeableMilliseconds = 20;
  const double piece_ms = cpu_piece_milliseconds(job, job.workload(cpu.limits()), cpu.limits());
  if (piece_ms <= kNoticeableMilliseconds) return false;
  try {
    const Workload workload = job.workload(gpu.limits());
    const int kernels = KnownGpu(&gpu).kernels_to_compile(workload);
    return helper_delay_milliseconds(job, workload, gpu.limits(), kernels, piece_ms) >
           kNoticeableMilliseconds;
  } catch (const Error&) {
    return false;  // The GPU cannot do it.
  }
}

const Device* first_gpu(const Team& team) {
  const std::vector<Device*> devices = team.devices();
  const auto gpu = std::ranges::find_if(devices, [](const Device* device) { return device->info().is_gpu; });
  return gpu != devices.end() ? *gpu : nullptr;
}

}  // namespace

std::vector<DeviceInfo> distinct_hardware(const std::vector<DeviceInfo>& devices) {
  std::vector<DeviceInfo> distinct;
  std::map<std::uint32_t, std::string> drivers;  // By vendor.
  for (const DeviceInfo& device : devices) {
    const bool is_first_sight =
        device.is_gpu ? drivers.try_emplace(device.vendor, device.driver).first->second == device.driver
                      : device.id == "cpu";
    if (is_first_sight) distinct.push_back(device);
  }
  return distinct;
}

DeviceChoice::DeviceChoice(std::string_view names, const DeviceOptions& options) {
  if (names == "all") {
    open_all(options);
  } else if (names == "auto") {
    open_named("cpu", options);
    team_.reason = "reading and writing take most of this job's time, and a GPU would not shorten them";
    auto_.emplace(team_.members.front(), options);
  } else {
    open_named(names, options);
  }
}

void DeviceChoice::open_named(std::string_view names, const DeviceOptions& options) {
  constexpr auto kInvalid = ErrorCode::invalid_argument;
  for (std::size_t first = 0; first <= names.size();) {
    std::string_view name = names.substr(first, names.find(',', first) - first);
    first += name.size() + 1;
    while (name.starts_with(' ')) name.remove_prefix(1);
    if (name == "auto" || name == "all")
      fail(kInvalid, "device '{}': {} cannot be one of a list; give it alone", names, name);
    if (!is_device_name(name)) {
      fail(kInvalid, "unknown device '{}'; use auto, all, or any of cpu, cuda[:N] and opencl[:N] with commas",
           name);
    }
    const ChosenDevice chosen = open_device(name, options);
    const std::string& id = chosen.device->info().id;
    if (std::ranges::any_of(team_.members,
                            [&](const auto& other) { return other->device().info().id == id; }))
      fail(kInvalid, "device '{}': it names {} twice; give each once", names, id);
    team_.members.push_back(std::make_shared<Member>(chosen.device));
    team_.reason = team_.is_shared() ? "they were asked for" : chosen.reason;
  }
}

void DeviceChoice::open_all(const DeviceOptions& options) {
  open_named("cpu", options);
  for (const DeviceInfo& info : distinct_hardware(list_devices().devices)) {
    if (!info.is_gpu) continue;
    try {
      team_.members.push_back(
          std::make_shared<Member>(open_device(info.id, options).device, Member::Need::dispensable));
    } catch (const Error& error) {
      failures_to_open_.emplace_back(error.what());
    }
  }
  team_.reason = team_.is_shared() ? "all was asked for, which is the CPU and each GPU once"
                                   : "all was asked for, and there is no GPU";
}

void DeviceChoice::keep_one() {
  if (!team_.is_shared()) return;
  team_ = team_.only(team_.lead());
  team_.reason = "this command runs on one device: the CPU if it is among them, or else the first";
}

bool DeviceChoice::weighs_jobs() const {
  return auto_ || (team_.lead().limits().shares_host_memory && first_gpu(team_) != nullptr);
}

Team DeviceChoice::team_for(const JobSketch& job, const Team& offered) {
  if (auto_) return auto_->team_for(job);
  const Device* const gpu = first_gpu(team_);
  if (gpu == nullptr || std::ranges::none_of(offered.members, &Member::is_host) ||
      !would_delay(job, team_.lead(), *gpu))
    return offered;
  Team gpus = team_.without(team_.lead());
  gpus.reason =
      fmt::format("the CPU is so slow at each piece of this job that it would only delay {}", gpu->info().id);
  return gpus;
}

std::vector<DeviceShare> DeviceChoice::all_shares(const std::vector<DeviceShare>& worked) const {
  std::vector<DeviceShare> shares;
  if (!auto_ || worked.empty()) {
    for (const auto& member : team_.members) shares.push_back(share_of(member->device().info()));
  }
  add_shares(shares, worked);
  return shares;
}

std::vector<std::string> DeviceChoice::warnings() const {
  std::vector<std::string> warnings = failures_to_open_;
  const auto add = [&](const std::optional<std::string>& failure) {
    if (failure) warnings.push_back(*failure);
  };
  for (const auto& member : team_.members) add(member->failure());
  if (auto_) add(auto_->failure());
  for (std::string& warning : warnings)
    warning = fmt::format("a GPU failed, so the CPU took over its work: {}", warning);
  return warnings;
}

}  // namespace bandwright::internal
