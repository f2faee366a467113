#include "ldtk/worlds.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "io/suggestion.hpp"

namespace surefoot::loaders::ldtk {
namespace {

struct World {
  std::string name, iid;
  // Its levels' place in the list of all levels.
  std::size_t begin = 0, end = 0;
};

ListedLevel list_level(const JsonValue& json, const std::string& world) {
  MapLevel level;
  level.name = name_in(json, "identifier");
  level.iid = name_in(json, "iid");
  level.world = world;
  level.depth = static_cast<std::int32_t>(number_in(json, "worldDepth"));
  level.world_position = pair_in(json, "worldX", "worldY");
  level.bounds.max = {1.0 * json.at("pxWid").whole(1, max_pixels),
                      1.0 * json.at("pxHei").whole(1, max_pixels)};
  return {json, std::move(level)};
}

// In a linear layout the file gives no positions, and each level starts where the last one ends.
World list_world(const JsonValue& json, std::vector<ListedLevel>& levels, Budget& budget) {
  World world = {name_in(json, "identifier"), name_in(json, "iid"), levels.size()};
  const std::string layout = name_in(json, "worldLayout");
  const std::vector<JsonValue> members = json.list_in("levels");
  spend(budget, members.size(), json);
  Vec2 next;
  for (const JsonValue& member : members) {
    MapLevel& level = levels.emplace_back(list_level(member, world.name)).level;
    if (!layout.starts_with("Linear") && member.find("worldX")) continue;
    const int axis = layout == "LinearVertical" ? 1 : 0;
    level.world_position = next;
    next[axis] += level.bounds.max[axis];
  }
  world.end = levels.size();
  return world;
}

bool overlap(const Box2& a, const Box2& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

// Levels at different depths are floors above each other, which one flat map cannot hold. The
// depth nearest to 0 wins. Levels that overlap at the same depth are both loaded.
void leave_out_overlaps(std::span<ListedLevel> levels, std::vector<std::string>& warnings) {
  std::vector<MapLevel*> order;
  for (ListedLevel& listed : levels) order.push_back(&listed.level);
  std::sort(order.begin(), order.end(), [](const MapLevel* a, const MapLevel* b) {
    return std::tuple(std::abs(a->depth), -a->depth, a) <
           std::tuple(std::abs(b->depth), -b->depth, b);
  });
  std::vector<const MapLevel*> kept, dropped;
  for (MapLevel* level : order) {
    const auto other = std::find_if(kept.begin(), kept.end(), [&](const MapLevel* each) {
      return each->depth != level->depth && overlap(each->bounds, level->bounds);
    });
    if (other != kept.end()) {
      level->left_out = fmt::format("it overlaps {} at another depth", in_quotes((*other)->name));
    }
    (other == kept.end() ? kept : dropped).push_back(level);
  }
  if (dropped.empty()) return;
  warnings.push_back(fmt::format(
      "levels that overlap others at another depth were left out ({}, starting with {}); name "
      "one as the level to load it",
      dropped.size(), in_quotes(dropped[0]->name)));
}

// The levels that a name stands for. An exact match wins over one in another letter case.
struct Choice {
  std::size_t begin = 0, end = 0;
  bool is_world = true;
};

Choice find_named(const std::string& wanted, std::span<const World> worlds,
                  std::span<const ListedLevel> levels) {
  Suggestion suggestion(wanted);
  for (const bool exact : {true, false}) {
    const auto is_named = [&](const std::string& name, const std::string& iid) {
      if (exact) suggestion.consider(name);
      return exact ? name == wanted || iid == wanted : fold_case(name) == fold_case(wanted);
    };
    for (const World& world : worlds) {
      if (is_named(world.name, world.iid)) return {world.begin, world.end};
    }
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const MapLevel& level = levels[i].level;
      if (is_named(level.name, level.iid) || is_named(level.world + "/" + level.name, {})) {
        return {i, i + 1, false};
      }
    }
  }
  fail("no level or world is named {}; {}", in_quotes(wanted),
       suggestion.hint_or("the first level is " + in_quotes(levels[0].level.name)));
}

}  // namespace

std::vector<ListedLevel> list_levels(const JsonValue& root, const std::string& wanted,
                                     std::vector<std::string>& warnings) {
  std::vector<ListedLevel> levels;
  std::vector<World> worlds;
  const bool is_project = root.find("defs").has_value();
  if (is_project) {
    Budget budget{max_ldtk_levels, "levels"};
    std::vector<JsonValue> holders = root.list_in("worlds");
    holders.insert(holders.begin(), root);
    for (const JsonValue& holder : holders) {
      World world = list_world(holder, levels, budget);
      if (world.end > world.begin) worlds.push_back(std::move(world));
    }
  } else {
    levels.push_back(list_level(root, {}));
  }
  if (levels.empty()) fail("the project has no levels");

  Choice choice = is_project ? Choice{worlds[0].begin, worlds[0].end} : Choice{0, 1, false};
  if (!wanted.empty()) choice = find_named(wanted, worlds, levels);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    MapLevel& level = levels[i].level;
    const bool chosen = i >= choice.begin && i < choice.end;
    if (choice.is_world || !chosen) {
      level.bounds = {level.world_position, level.world_position + level.bounds.max};
    }
    if (chosen) continue;
    levels[i].wanted = wanted.empty();
    level.left_out = choice.is_world ? "it is in another world" : "another level was named";
  }
  leave_out_overlaps(std::span(levels).subspan(choice.begin, choice.end - choice.begin), warnings);
  if (wanted.empty() && worlds.size() > 1) {
    warnings.push_back(fmt::format(
        "only the first of {} worlds was loaded, {}; name another, such as {}, as the level to "
        "load it",
        worlds.size(), in_quotes(worlds[0].name), in_quotes(worlds[1].name)));
  }
  return levels;
}

}  // namespace surefoot::loaders::ldtk
