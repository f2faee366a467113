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
constexpr int chart_width = 820, chart_top = 84, line_height = 24, bar_height = 14;
constexpr double parity_x = 450, decade_width = 140;
constexpr double min_ratio = 0.4, max_ratio = 100;

constexpr std::string_view muted = "fill=\"#59636e\"";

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

// A bar between two ratios, in the colour of the second's side of 1.
std::string block(double from, double to, int y, double opacity) {
  return fmt::format(
      "<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" fill=\"{}\" opacity=\"{}\"/>\n",
      std::min(x_of(from), x_of(to)), y, std::abs(x_of(to) - x_of(from)), bar_height,
      to >= 1 ? "#0b62c4" : "#d9590b", opacity);
}

std::string draw_bar(const Bar& bar, int y) {
  const int baseline = y + bar_height - 2;
  const std::string low = ratio_text(bar.low), high = ratio_text(bar.high);
  return label(16, baseline, "", bar.target->title) +
         label(280, baseline, muted, bar.target->peer) + block(1, bar.low, y, 1) +
         block(std::max(bar.low, 1.0), std::max(bar.high, 1.0), y, 0.3) +
         label(std::max(x_of(bar.high), parity_x) + 6, baseline, "font-weight=\"bold\"",
               low == high ? low : low + " to " + high);
}

std::string draw_heading(std::span<const Bar> bars) {
  const Bar& worst = *std::ranges::min_element(bars, {}, &Bar::low);
  const Bar& best = *std::ranges::max_element(bars, {}, &Bar::high);
  return label(16, 26, "font-size=\"16\" font-weight=\"bold\"",
               fmt::format("From {} to {} times as fast as the peer, on one thread",
                           ratio_text(worst.low), ratio_text(best.high))) +
         label(16, 46, "",
               fmt::format("The worst is \"{}\", against {}.", worst.target->title,
                           worst.target->peer)) +
         label(
             16, 64, muted,
             "A solid bar is a row's worst level, and a pale one reaches its best. Left of 1, the "
             "peer is faster.");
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
  svg += draw_heading(bars);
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
