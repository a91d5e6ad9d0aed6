#include "audio/design/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "audio/design/magnitude_response.h"

namespace bandwright::internal {
namespace {

// In pixels, with y pointing down. The legend lies under the graph, and makes the picture as tall as it
// needs.
constexpr int kLeft = 70;
constexpr int kTop = 44;
constexpr int kGraphWidth = 860;
constexpr int kGraphHeight = 450;
constexpr int kPictureWidth = kLeft + kGraphWidth + 30;
constexpr int kBottom = kTop + kGraphHeight;
constexpr int kLegendTop = kBottom + 66;
constexpr int kLegendColumns = 2;
constexpr int kLegendRowHeight = 20;

constexpr int kDecibelRange = 150;  // Shows a stop band that is 120 dB down.
constexpr int kDecibelStep = 10;

// Okabe and Ito's colours, which colour-blind readers can tell apart, then darker ones for many outputs.
constexpr std::array<std::string_view, 10> kColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                                       "#56b4e9", "#882255", "#999933", "#332288", "#888888"};
constexpr std::array<std::string_view, 4> kChannelDashes = {"none", "8 4", "2 3", "8 3 2 3"};

struct Curve {
  std::string label;
  std::string stroke;  ///< SVG attributes.
};

struct Graph {
  FrequencyAxis axis;
  int top_decibels = 0;

  [[nodiscard]] double x_of(double hertz) const { return kLeft + kGraphWidth * axis.position_of(hertz); }
  [[nodiscard]] double y_of(double decibels) const {
    // What is off the scale stays just outside the clip, and finite.
    return kTop + kGraphHeight * std::clamp((top_decibels - decibels) / kDecibelRange, -0.1, 1.1);
  }
};

std::string escaped(std::string_view text) {
  std::string result;
  for (const char character : text) {
    switch (character) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      default: result += character;
    }
  }
  return result;
}

std::string text_at(double x, double y, std::string_view text, std::string_view attributes) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped(text));
}

std::string grid_line(double x1, double y1, double x2, double y2, bool major) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}'/>\n", x1, y1, x2, y2,
                     major ? "#c4c4c4" : "#ebebeb");
}

std::string frequency_grid(const Graph& graph) {
  std::string svg;
  for (auto exponent = std::lround(std::log10(graph.axis.lowest));; ++exponent) {
    for (int digit = 1; digit <= 9; ++digit) {
      const double hertz = digit * std::pow(10.0, exponent);
      if (hertz > graph.axis.rate / 2) return svg;
      const double x = graph.x_of(hertz);
      svg += grid_line(x, kTop, x, kBottom, digit == 1);
      if (digit != 1 && digit != 2 && digit != 5) continue;
      const std::string label =
          hertz < 1000 ? fmt::format("{:g}", hertz) : fmt::format("{:g}k", hertz / 1000);
      svg += text_at(x, kBottom + 18, label, "text-anchor='middle'");
    }
  }
}

std::string decibel_grid(const Graph& graph) {
  std::string svg;
  for (int below = 0; below <= kDecibelRange; below += kDecibelStep) {
    const int decibels = graph.top_decibels - below;
    const double y = graph.y_of(decibels);
    svg += grid_line(kLeft, y, kLeft + kGraphWidth, y, decibels == 0);
    svg += text_at(kLeft - 8, y + 4, std::to_string(decibels), "text-anchor='end'");
  }
  return svg;
}

std::string polyline(const Graph& graph, const Curve& curve, const Response& response) {
  std::string points;
  for (const ResponsePoint& point : response) {
    points += fmt::format("{:.1f},{:.1f} ", graph.x_of(point.hertz), graph.y_of(point.decibels));
  }
  return fmt::format("<polyline clip-path='url(#graph)' fill='none' {} points='{}'/>\n", curve.stroke,
                     points);
}

std::string legend_entry(const Curve& curve, int index) {
  const int x = kLeft + index % kLegendColumns * (kGraphWidth / kLegendColumns);
  const int y = kLegendTop + index / kLegendColumns * kLegendRowHeight;
  return fmt::format("<path d='M{} {}h32' {}/>\n", x, y - 4, curve.stroke) +
         text_at(x + 40, y, curve.label, "");
}

/// The next line of the grid that leaves some room above the highest point.
int top_decibels_of(const std::vector<Response>& responses) {
  double highest = -HUGE_VAL;
  for (const Response& response : responses) {
    for (const ResponsePoint& point : response) highest = std::max(highest, point.decibels);
  }
  if (!std::isfinite(highest)) highest = 0;
  return static_cast<int>(std::ceil((highest + 3) / kDecibelStep)) * kDecibelStep;
}

/// For each channel, what a listener equally far from ideal drivers would get.
std::vector<Fir> sum_of(const std::vector<PlottedWay>& ways) {
  std::vector<Fir> sums;
  for (const PlottedWay& way : ways) sums.resize(std::max(sums.size(), way.channels.size()));
  for (std::size_t channel = 0; channel < sums.size(); ++channel) {
    for (const PlottedWay& way : ways) {
      const Fir& filter = way.channels[channel % way.channels.size()];
      sums[channel].resize(std::max(sums[channel].size(), filter.size()));
      for (std::size_t n = 0; n < filter.size(); ++n) sums[channel][n] += filter[n];
    }
  }
  return sums;
}

std::string draw(std::string_view title, const Graph& graph, const std::vector<Curve>& curves,
                 const std::vector<Response>& responses) {
  const int count = static_cast<int>(curves.size());
  const int height = kLegendTop + (count + kLegendColumns - 1) / kLegendColumns * kLegendRowHeight;
  const std::string area =
      fmt::format("x='{}' y='{}' width='{}' height='{}'", kLeft, kTop, kGraphWidth, kGraphHeight);
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13' stroke-linejoin='round'>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n"
      "<clipPath id='graph'><rect {2}/></clipPath>\n",
      kPictureWidth, height, area);
  svg += text_at(kLeft, kTop - 16, title, "font-size='16' font-weight='bold'");
  svg += frequency_grid(graph) + decibel_grid(graph);
  svg += text_at(kLeft + kGraphWidth / 2.0, kBottom + 38, "Frequency (Hz)", "text-anchor='middle'");
  svg +=
      text_at(-(kTop + kGraphHeight / 2.0), 22, "Gain (dB)", "text-anchor='middle' transform='rotate(-90)'");
  for (int index = 0; index < count; ++index) {
    svg += polyline(graph, curves[index], responses[index]) + legend_entry(curves[index], index);
  }
  return svg + fmt::format("<rect {} fill='none' stroke='#555555'/>\n</svg>\n", area);
}

}  // namespace

std::string plot_ways(std::string_view title, const std::vector<PlottedWay>& ways, double rate,
                      std::string_view channel_word) {
  std::vector<Curve> curves;
  std::vector<Fir> filters;
  const auto add = [&](const PlottedWay& way, std::string_view colour, double width) {
    for (std::size_t channel = 0; channel < way.channels.size(); ++channel) {
      if (way.channels[channel].empty()) continue;
      curves.push_back({way.channels.size() == 1
                            ? way.label
                            : fmt::format("{}, {} {}", way.label, channel_word, channel + 1),
                        fmt::format("stroke='{}' stroke-width='{}' stroke-dasharray='{}'", colour, width,
                                    kChannelDashes[channel % kChannelDashes.size()])});
      filters.push_back(way.channels[channel]);
    }
  };
  for (std::size_t way = 0; way < ways.size(); ++way) add(ways[way], kColours[way % kColours.size()], 2.5);
  // Thinner, so that a way shows beside it where the two agree.
  add({"Sum", sum_of(ways)}, "black", 1);

  // From 10 Hz, or from the power of ten that leaves two decades at a very low rate.
  const double lowest = std::min(10.0, std::pow(10.0, std::floor(std::log10(rate / 200))));
  const FrequencyAxis axis{.rate = rate, .lowest = lowest, .columns = kGraphWidth};
  const std::vector<Response> responses = magnitude_responses(filters, axis);
  return draw(title, {.axis = axis, .top_decibels = top_decibels_of(responses)}, curves, responses);
}

}  // namespace bandwright::internal
