// `soak_scenes`: plays or traces the soak's generated scenes, for work on the core library.
#include <algorithm>
#include <charconv>
#include <ctime>
#include <exception>
#include <iostream>
#include <map>
#include <stdexcept>
#include <vector>

#include "soak/scene_seed.hpp"

namespace surefoot::app::soak {
namespace {

constexpr int exit_usage = 2;
constexpr int exit_fault = 3;
constexpr std::string_view usage =
    "usage: soak_scenes KINDS FIRST_SEED SEEDS    plays each seed in each kind\n"
    "       soak_scenes trace KIND SEED WALK      prints a walk's scene and moves\n"
    "KINDS is `all`, or kinds with commas between:";

std::uint64_t whole_from(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw std::invalid_argument("not a whole number");
  }
  return number;
}

SceneKind kind_from(std::string_view name) {
  const auto* found = std::find(scene_kind_names.begin(), scene_kind_names.end(), name);
  if (found == scene_kind_names.end()) throw std::invalid_argument("no such kind");
  return static_cast<SceneKind>(found - scene_kind_names.begin());
}

std::vector<std::string_view> names_from(std::string_view list) {
  if (list == "all") return {scene_kind_names.begin(), scene_kind_names.end()};
  std::vector<std::string_view> names;
  for (std::size_t first = 0, end = 0; first <= list.size(); first = end + 1) {
    end = std::min(list.find(',', first), list.size());
    names.push_back(list.substr(first, end - first));
  }
  return names;
}

// Prints each fault and then a summary, and tells whether there was none.
bool play_kind(std::string_view name, std::uint64_t first_seed, std::uint64_t seeds) {
  const SceneKind kind = kind_from(name);
  const std::clock_t start = std::clock();
  std::uint64_t moves = 0;
  std::map<Fault, int> faults;
  for (std::uint64_t i = 0; i < seeds * scenes_per_seed; ++i) {
    const SceneId id = {kind, first_seed + i / scenes_per_seed, i % scenes_per_seed};
    const WalkOutcome outcome = play_scene(id);
    moves += outcome.moves;
    if (!outcome.verdict) continue;
    ++faults[outcome.verdict->fault];
    std::cout << describe(id, *outcome.verdict) << '\n';
  }
  const auto ticks = static_cast<std::uint64_t>(std::max<std::clock_t>(std::clock() - start, 1));
  std::cout << "== " << name << ": " << moves << " moves, " << moves * CLOCKS_PER_SEC / ticks
            << " a second; faults:" << (faults.empty() ? " none" : "");
  for (const auto& [fault, count] : faults) std::cout << ' ' << name_of(fault) << ' ' << count;
  std::cout << '\n' << std::flush;
  return faults.empty();
}

int run_scenes(const std::vector<std::string_view>& words) {
  if (words.size() == 4 && words[0] == "trace") {
    const SceneId id = {kind_from(words[1]), whole_from(words[2]), whole_from(words[3])};
    if (id.walk >= scenes_per_seed) throw std::invalid_argument("a walk is from 0 to 3");
    const Verdict verdict = play_scene(id, &std::cout).verdict;
    if (verdict) std::cout << describe(id, *verdict) << '\n';
    return verdict ? exit_fault : 0;
  }
  if (words.size() != 3) throw std::invalid_argument("wrong number of arguments");
  bool clean = true;
  for (const std::string_view name : names_from(words[0])) {
    clean = play_kind(name, whole_from(words[1]), whole_from(words[2])) && clean;
  }
  return clean ? 0 : exit_fault;
}

}  // namespace
}  // namespace surefoot::app::soak

int main(int argc, char** argv) {
  namespace soak = surefoot::app::soak;
  try {
    return soak::run_scenes({argv + 1, argv + argc});
  } catch (const std::invalid_argument& error) {
    std::cerr << error.what() << '\n' << soak::usage;
    for (const std::string_view name : soak::scene_kind_names) std::cerr << ' ' << name;
    std::cerr << '\n';
    return soak::exit_usage;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
