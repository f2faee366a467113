#include "cli/level_report.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/json_writer.hpp"
#include "common/level.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

double area_of(const LevelMesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
    area += length(area_normal(corners_of(mesh, i)));
  return area;
}

// Markers, parts or triggers.
template <class Placed>
Json places_json(const std::vector<Placed>& places) {
  Json list = Json::array();
  for (const Placed& place : places) {
    Json& json = list.emplace_back();
    json["name"] = place.name;
    json["position"] = place.pose.position;
    if (!place.class_name.empty()) json["class"] = place.class_name;
  }
  return list;
}

Json rules_json(const Level3& level, LevelEffect effect) {
  Json list = Json::array();
  for (const LevelRule& rule : level.rules) {
    if (rule.effect != effect) continue;
    list.push_back({{"reason", rule.reason},
                    {"triangles", rule.triangles},
                    {"solids", rule.solids},
                    {"objects", rule.objects}});
  }
  return list;
}

std::string first_names(std::span<const std::string> names, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    text += (i == 0 ? ": " : ", ") + in_quotes(names[i]);
  }
  return names.size() > most ? text + ", ... (--json lists all)" : text;
}

// How many there are, and the first few.
std::string summary(std::span<const std::string> names) {
  return with_commas(names.size()) + first_names(names, 8);
}

template <class Placed>
std::string places_text(const std::vector<Placed>& places) {
  std::vector<std::string> names;
  names.reserve(places.size());
  for (const Placed& place : places) names.push_back(place.name);
  return summary(names);
}

std::string triple(Vec3 v) { return fmt::format("{:.7g}, {:.7g}, {:.7g}", v.x, v.y, v.z); }

std::string amount_text(std::uint64_t triangles, std::uint64_t solids) {
  if (solids == 0) return counted(triangles, "triangle");
  return (triangles == 0 ? "" : counted(triangles, "triangle") + " and ") +
         counted(solids, "convex solid");
}

// One row for each rule, under one label.
std::string rules_text(const Level3& level, LevelEffect effect, std::string_view label) {
  std::string text;
  for (const LevelRule& rule : level.rules) {
    if (rule.effect != effect) continue;
    text +=
        table_row(text.empty() ? label : "",
                  fmt::format("{} ({}){}", rule.reason, amount_text(rule.triangles, rule.solids),
                              first_names(rule.objects, 4)));
  }
  return text;
}

// The end of a report: what blocks and by which rule, and what was left out and why.
void add_collision_json(Json& json, const Level3& level) {
  const Box3 bounds = bounds_of(level.mesh);
  json["collision"] = {{"triangles", level.mesh.mesh_def().triangles.size()},
                       {"solids", level.mesh.solids.size()},
                       {"bounds_min", bounds.min},
                       {"bounds_max", bounds.max},
                       {"parts", places_json(level.parts)},
                       {"triggers", places_json(level.triggers)}};
  json["blocks"] = rules_json(level, LevelEffect::blocks);
  json["triggers"] = rules_json(level, LevelEffect::trigger);
  json["left_out"] = rules_json(level, LevelEffect::left_out);
  json["warnings"] = level.warnings;
}

std::string collision_text(const Level3& level) {
  std::string text = table_row(
      "collision", amount_text(level.mesh.mesh_def().triangles.size(), level.mesh.solids.size()));
  text += rules_text(level, LevelEffect::blocks, "blocks");
  if (!level.parts.empty()) text += table_row("parts", places_text(level.parts));
  if (!level.triggers.empty()) text += table_row("triggers", places_text(level.triggers));
  return text + rules_text(level, LevelEffect::trigger, "") +
         rules_text(level, LevelEffect::left_out, "left out");
}

}  // namespace

std::string level_json(const Level3& whole, const Level3& level) {
  const Box3 bounds = bounds_of(whole.mesh);
  Json json;
  json["kind"] = "mesh";
  json["triangles"] = whole.mesh.triangles.size();
  json["bounds_min"] = bounds.min;
  json["bounds_max"] = bounds.max;
  json["area"] = area_of(whole.mesh);
  json["object_names"] = whole.object_names;
  json["material_names"] = whole.material_names;
  json["markers"] = places_json(whole.markers);
  add_collision_json(json, level);
  return report_text(json);
}

std::string level_text(const Level3& whole, const Level3& level) {
  const Box3 bounds = bounds_of(whole.mesh);
  return table_row("kind", "mesh") +
         table_row("triangles", with_commas(whole.mesh.triangles.size())) +
         table_row("bounds", triple(bounds.min) + "  to  " + triple(bounds.max)) +
         table_row("size", triple(bounds.max - bounds.min)) +
         table_row("area", fmt::format("{:.7g}", area_of(whole.mesh))) +
         table_row("objects", summary(whole.object_names)) +
         table_row("materials", summary(whole.material_names)) +
         table_row("markers", places_text(whole.markers)) + collision_text(level);
}

std::string brush_map_json(const Level3& level) {
  const BrushMapInfo& info = *level.brush_map;
  Json json;
  json["kind"] = "brushes";
  json["entities"] = info.entities;
  json["brushes"] = info.brushes;
  json["patches"] = info.patches;
  json["volume"] = info.volume;
  json["object_names"] = level.object_names;
  json["material_names"] = level.material_names;
  json["markers"] = places_json(level.markers);
  add_collision_json(json, level);
  return report_text(json);
}

std::string brush_map_text(const Level3& level) {
  const BrushMapInfo& info = *level.brush_map;
  const Box3 bounds = bounds_of(level.mesh);
  return table_row("kind", "brushes") + table_row("entities", with_commas(info.entities)) +
         table_row("brushes", with_commas(info.brushes)) +
         (info.patches > 0 ? table_row("patches", with_commas(info.patches)) : "") +
         table_row("volume", fmt::format("{:.10g} in the file's units", info.volume)) +
         table_row("bounds", triple(bounds.min) + "  to  " + triple(bounds.max)) +
         table_row("size", triple(bounds.max - bounds.min)) +
         table_row("materials", summary(level.material_names)) +
         table_row("markers", places_text(level.markers)) + collision_text(level);
}

}  // namespace surefoot::app
