#include <fmt/format.h>

#include <memory>
#include <optional>

#include "command.h"
#include "common_options.h"
#include "json_reports.h"
#include "run/registry.h"
#include "terminal.h"
#include "text.h"

namespace bandwright::cli {
namespace {

struct DevicesArguments {
  std::optional<std::string> device;
  bool json = false;
};

std::string to_text(const internal::DeviceList& list) {
  std::string text;
  const auto add = [&](std::string_view id, std::string_view description) {
    text += fmt::format("{:9} {}\n", id, harmless(description));
  };
  for (const auto& device : list.devices) {
    add(device.id, device.detail.empty() ? device.name : fmt::format("{} ({})", device.name, device.detail));
  }
  for (const auto& backend : list.unavailable) add(backend.backend, "unavailable: " + backend.reason);
  return text;
}

int run(const DevicesArguments& arguments) {
  const internal::DeviceList list =
      arguments.device
          ? internal::DeviceList{.devices = {internal::open_device(*arguments.device).device->info()}}
          : internal::list_devices();
  print(stdout, arguments.json ? to_json_line(list) : to_text(list));
  return 0;
}

}  // namespace

Command devices_command() {
  const auto arguments = std::make_shared<DevicesArguments>();
  const std::vector<Option> options = {
      {"--device", "D", "Show only the device that D selects, or fail if it is missing",
       [arguments](auto text) { arguments->device = text; }},
      flag_option("--json", "Print the list as JSON", arguments->json),
  };
  return {.name = "devices",
          .summary = "List the devices, and why any back end is unavailable",
          .groups = {{"Options", options}},
          .examples = {"devices", "devices --json", "devices --device opencl"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
