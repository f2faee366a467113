#include "harness/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <surefoot/runtime.hpp>

#include "common/json_writer.hpp"
#include "common/text.hpp"
#include "harness/targets.hpp"

namespace surefoot::bench {
namespace {

using Line = std::array<std::string, 8>;
constexpr std::array<bool, 8> holds_numbers = {false, false, true, false, true, true, false, false};

// A number with at least three significant digits.
std::string figure(double number) {
  if (number >= 100) return app::with_commas(std::llround(number));
  return fmt::format("{:.{}f}", number, number >= 10 ? 1 : number >= 1 ? 2 : 3);
}

std::string work_text(const Sample& ours, const Sample& theirs) {
  std::string text;
  for (std::size_t i = 0; i < ours.work.size(); ++i) {
    text +=
        fmt::format("{}{} {}", i == 0 ? "" : ", ", ours.work[i].name, figure(ours.work[i].amount));
    if (i < theirs.work.size()) text += " / " + figure(theirs.work[i].amount);
  }
  return text;
}

std::string target_text(const Outcome& outcome, const Outcome::Peer& peer) {
  const Target* target = target_of(outcome, peer);
  if (target == nullptr || !peer.installed || !peer.same_work) return "";
  const char* verdict = target->is_met(outcome, peer) ? " met" : " short";
  if (target->ratio == 0) return figure(target->max_cost) + verdict;
  // A limit on what a cause may cost reads better as the inverse of the ratio.
  if (target->ratio < 1 && target->peer == "ours") {
    return fmt::format("costs {}x, at most {:.3g}x{}", figure(outcome.ours.cost / peer.sample.cost),
                       1 / target->ratio, verdict);
  }
  return fmt::format("{:.3g}x{}", target->ratio, verdict);
}

Line line_for(const Outcome& outcome, const Outcome::Peer& peer) {
  Line line = {app::printable(outcome.name),
               outcome.unit,
               figure(outcome.ours.cost),
               peer.name,
               "",
               "",
               target_text(outcome, peer),
               work_text(outcome.ours, peer.sample)};
  if (peer.installed) {
    line[4] = figure(peer.sample.cost);
    line[5] = peer.same_work ? figure(peer.sample.cost / outcome.ours.cost) + "x" : "other work";
  } else if (!peer.name.empty()) {
    line[4] = "not installed";
  }
  return line;
}

std::string aligned(std::span<const Line> lines) {
  std::array<std::size_t, holds_numbers.size()> widths = {};
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  std::string text;
  for (const Line& line : lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      text += holds_numbers[i] ? fmt::format("{:>{}}  ", line[i], widths[i])
                               : fmt::format("{:<{}}  ", line[i], widths[i]);
    }
    text += line.back() + "\n";
  }
  return text;
}

void add_sample(app::Json& json, const Sample& sample) {
  app::Json work = app::Json::object();
  for (const Work& measure : sample.work) work[measure.name] = measure.amount;
  json["cost"] = sample.cost;
  json["work"] = work;
}

app::Json peer_json(const Outcome& outcome, const Outcome::Peer& peer) {
  app::Json json;
  json["name"] = peer.name;
  json["installed"] = peer.installed;
  if (!peer.installed) return json;
  add_sample(json, peer.sample);
  json["same_work"] = peer.same_work;
  if (!peer.same_work) return json;
  json["ratio"] = peer.sample.cost / outcome.ours.cost;
  if (const Target* target = target_of(outcome, peer)) {
    json["target_met"] = target->is_met(outcome, peer);
  }
  return json;
}

}  // namespace

std::string report_table(std::span<const Outcome> outcomes) {
  std::vector<Line> lines = {
      {"row", "unit", "Surefoot", "peer", "theirs", "ratio", "target", "work, ours / theirs"}};
  for (const Outcome& outcome : outcomes) {
    if (outcome.peers.empty()) lines.push_back(line_for(outcome, {}));
    for (const Outcome::Peer& peer : outcome.peers) lines.push_back(line_for(outcome, peer));
  }
  return aligned(lines) + fmt::format(
                              "\nCPU time of one thread unless a row says otherwise, on {}. A "
                              "ratio above 1 means that Surefoot costs less.\n",
                              simd_name(simd()));
}

std::string report_json(std::span<const Outcome> outcomes) {
  app::Json rows = app::Json::array();
  for (const Outcome& outcome : outcomes) {
    app::Json peers = app::Json::array();
    for (const Outcome::Peer& peer : outcome.peers) peers.push_back(peer_json(outcome, peer));
    app::Json& row = rows.emplace_back();
    row["name"] = outcome.name;
    row["unit"] = outcome.unit;
    add_sample(row, outcome.ours);
    row["peers"] = peers;
  }
  return app::report_text({{"simd", simd_name(simd())}, {"rows", rows}});
}

}  // namespace surefoot::bench
