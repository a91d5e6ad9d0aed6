#include "explanation.h"

#include <fmt/format.h>

#include "json_reports.h"
#include "terminal.h"
#include "text.h"

namespace bandwright::cli {

std::vector<internal::DeviceInfo> devices_of(const internal::Team& team) {
  std::vector<internal::DeviceInfo> devices;
  for (const internal::Device* device : team.devices()) devices.push_back(device->info());
  return devices;
}

std::string to_text(const Explanation& explanation) {
  std::vector<LabelledLine> lines = {{"Input", explanation.input}, {"Output", explanation.output}};
  for (const internal::DeviceInfo& device : explanation.devices)
    lines.push_back({&device == &explanation.devices.front() ? "Device" : "",
                     fmt::format("{} ({})", device.id, device.name)});
  lines.push_back({"Why", explanation.reason});
  lines.push_back({"Precision", std::string(internal::name_of(explanation.precision))});
  for (std::size_t filter = 0; filter < explanation.filters.size(); ++filter) {
    lines.push_back({filter == 0 ? "Filters" : "", describe_filter(explanation.filters[filter])});
  }
  for (std::size_t pass = 0; pass < explanation.passes.size(); ++pass) {
    lines.push_back({pass == 0 ? "Passes" : "", explanation.passes[pass]});
  }
  return labelled_lines(lines);
}

void print_explanation(const Explanation& explanation, bool as_json, std::FILE* json_stream) {
  if (as_json) {
    print(json_stream, to_json_line(explanation));
  } else {
    print(stdout, to_text(explanation));
  }
}

}  // namespace bandwright::cli
