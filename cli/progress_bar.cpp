#include "progress_bar.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "terminal.h"
#include "text.h"

namespace bandwright::cli {
namespace {

using internal::Index;

constexpr Index kBarWidth = 30;
constexpr std::chrono::milliseconds kInterval{100};

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(bool wanted, std::string activity, int rate, std::optional<Index> total)
    : visible_(wanted && isatty(STDERR_FILENO) != 0),
      activity_(std::move(activity)),
      rate_(rate),
      total_(total) {
  if (visible_) draw(0);
}

ProgressBar::ProgressBar(bool wanted, std::string activity)
    : ProgressBar(wanted, std::move(activity), 0, 100) {}

ProgressBar::~ProgressBar() {
  if (visible_) std::fprintf(stderr, "\r%*s\r", static_cast<int>(drawn_width_), "");
}

void ProgressBar::update(Index frames) {
  if (visible_ && std::chrono::steady_clock::now() - drawn_at_ >= kInterval) draw(frames);
}

void ProgressBar::update_share(double share) {
  update(static_cast<Index>(share * static_cast<double>(total_.value_or(0))));
}

void ProgressBar::draw(Index frames) {
  std::string bar(kBarWidth, ' ');
  std::string figures;
  if (total_ && *total_ > 0) {
    const Index percent = std::min<Index>(100, 100 * frames / *total_);
    std::fill_n(bar.begin(), percent * kBarWidth / 100, '#');
    figures = fmt::format("{:3}%", percent);
    if (rate_ > 0)
      figures += fmt::format("  {} of {}", clock_time(frames, rate_), clock_time(*total_, rate_));
  } else {
    figures = clock_time(frames, rate_);
    bar[redraws_ % kBarWidth] = '#';
  }
  // A line that wraps cannot be redrawn.
  const std::string line =
      fmt::format("{} [{}] {}", activity_, bar, figures).substr(0, terminal_columns() - 1);
  print(stderr, "\r" + line);
  drawn_width_ = std::max(drawn_width_, line.size());
  drawn_at_ = std::chrono::steady_clock::now();
  ++redraws_;
}

}  // namespace bandwright::cli
