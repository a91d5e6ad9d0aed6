#include "device/gpu/runtime/messages.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <sstream>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

std::string trimmed(const std::string& line) {
  constexpr std::string_view kBlanks(" \t\r\0", 4);
  const std::size_t first = line.find_first_not_of(kBlanks);
  if (first == std::string::npos) return {};
  return line.substr(first, line.find_last_not_of(kBlanks) - first + 1);
}

/// Warnings quote source lines, in which the bare word "error" may well occur.
bool reports_error(std::string line) {
  std::ranges::transform(line, line.begin(), [](unsigned char letter) { return std::tolower(letter); });
  constexpr std::array kSigns = {"error:", "error #", "ptxas error", "ptxas fatal"};
  return std::ranges::any_of(kSigns, [&](const char* sign) { return line.find(sign) != std::string::npos; });
}

}  // namespace

std::string describe_bytes(std::size_t bytes) {
  constexpr std::array kUnits = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:g} {}", std::round(amount * 10) / 10, kUnits.at(unit));
}

std::string first_diagnostic(std::string_view log) {
  std::istringstream lines{std::string(log)};
  std::string first;
  for (std::string line; std::getline(lines, line);) {
    if (reports_error(line)) return trimmed(line);
    if (first.empty()) first = trimmed(line);
  }
  return first.empty() ? "the compiler gave no reason" : first;
}

void require_device_index(std::string_view backend, int index, std::size_t count) {
  if (index >= 0 && static_cast<std::size_t>(index) < count) return;
  if (count == 1) {
    fail(ErrorCode::device_unavailable, "there is no device {0}:{1}; use {0}:0", backend, index);
  }
  fail(ErrorCode::device_unavailable, "there is no device {0}:{1}; use {0}:0 to {0}:{2}", backend, index,
       count - 1);
}

void require_local_memory(std::string_view device, std::string_view kernel, std::size_t needed,
                          std::size_t available) {
  if (needed <= available) return;
  fail(ErrorCode::unsupported, "{}: kernel {} needs {} bytes of local memory, and the device has {}", device,
       kernel, needed, available);
}

}  // namespace bandwright::internal
