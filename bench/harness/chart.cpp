#include "harness/chart.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "harness/targets.hpp"

namespace surefoot::bench {
namespace {

// In pixels. The axis is logarithmic.
constexpr int chart_width = 820, chart_top = 58, line_height = 26, bar_height = 16;
constexpr double parity_x = 420, decade_width = 150;
constexpr double min_ratio = 0.3, max_ratio = 200;

struct Bar {
  const Target* target;
  double low, high;
};

std::vector<Bar> bars_of(std::span<const Outcome> outcomes) {
  std::vector<Bar> bars;
  for (const Target& target : targets()) {
    std::vector<double> ratios;
    for (const Outcome& outcome : outcomes) {
      for (const Outcome::Peer& peer : outcome.peers) {
        if (!peer.installed || !peer.same_work || !target.covers(outcome, peer)) continue;
        ratios.push_back(peer.sample.cost / outcome.ours.cost);
      }
    }
    if (target.title.empty() || ratios.empty()) continue;
    const auto [low, high] = std::minmax_element(ratios.begin(), ratios.end());
    bars.push_back({&target, *low, *high});
  }
  return bars;
}

double x_of(double ratio) {
  return parity_x + decade_width * std::log10(std::clamp(ratio, min_ratio, max_ratio));
}

std::string ratio_text(double ratio) {
  return fmt::format("{:.{}f}", ratio, ratio >= 10 ? 0 : ratio >= 1 ? 1 : 2);
}

std::string label(double x, int y, std::string_view style, std::string_view text) {
  return fmt::format("<text x=\"{:.0f}\" y=\"{}\" {}>{}</text>\n", x, y, style, text);
}

// A bar from 1 to the ratio. It points left where the peer is faster.
std::string block(double ratio, int y) {
  return fmt::format(
      "<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" fill=\"{}\" opacity=\"0.55\"/>\n",
      std::min(x_of(ratio), parity_x), y, std::abs(x_of(ratio) - parity_x), bar_height,
      ratio >= 1 ? "#0b62c4" : "#d9590b");
}

std::string draw_bar(const Bar& bar, int y) {
  const int baseline = y + bar_height - 3;
  const std::string low = ratio_text(bar.low), high = ratio_text(bar.high);
  return label(16, baseline, "", bar.target->title) +
         label(268, baseline, "fill=\"#59636e\"", bar.target->peer) + block(bar.low, y) +
         block(bar.high, y) +
         label(std::max(x_of(bar.high), parity_x) + 6, baseline, "font-weight=\"bold\"",
               low == high ? low : low + " to " + high);
}

}  // namespace

std::string draw_chart(std::span<const Outcome> outcomes) {
  const std::vector<Bar> bars = bars_of(outcomes);
  if (bars.empty()) throw app::UsageError("--chart: none of these rows has a ratio to a peer");
  const int bottom = chart_top + static_cast<int>(bars.size()) * line_height;
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" "
      "font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2328\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
      chart_width, bottom + 28);
  svg += label(16, 26, "font-size=\"16\" font-weight=\"bold\"",
               "How many times as fast as the peer, on one thread");
  svg += label(16, 44, "fill=\"#59636e\"", "A range covers several levels or kinds of query.");
  for (const int ratio : {1, 10, 100}) {
    svg += fmt::format("<path d=\"M{:.0f} {}V{}\" stroke=\"{}\"/>\n", x_of(ratio), chart_top - 4,
                       bottom, ratio == 1 ? "#59636e" : "#e4e8ec");
    svg += label(x_of(ratio), bottom + 16, "text-anchor=\"middle\" fill=\"#59636e\"",
                 std::to_string(ratio));
  }
  int y = chart_top;
  for (const Bar& bar : bars) {
    svg += draw_bar(bar, y);
    y += line_height;
  }
  return svg + "</svg>\n";
}

}  // namespace surefoot::bench
