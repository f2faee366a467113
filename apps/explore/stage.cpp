#include "explore/stage.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/options.hpp"
#include "explore/extruded_map.hpp"
#include "explore/file_stamp.hpp"
#include "explore/playground.hpp"
#include "walking/floors.hpp"

namespace surefoot::app::explore {
namespace {

constexpr std::array start_names = {"spawn", "start", "player", "player_start",
                                    "info_player_start"};

// Pale colours, so that the lighting and the overlays stand out.
std::uint32_t tint(std::uint32_t number) {
  constexpr std::array<std::uint32_t, 8> tints = {0xd8d2c6, 0xb9c8d6, 0xdcc3a4, 0xbccbb0,
                                                  0xd6b8b2, 0xc6c0d6, 0xdcd6ac, 0xaecbc8};
  return tints[number % tints.size()];
}

// Scores how much of the level is visible from `eye`, and finds the longest view. Rays that leave
// the level score little, which keeps the start off roofs.
std::pair<double, Look> score_view(const World3& world, const Stage& stage, Vec3 eye) {
  const Box3& bounds = stage.level.bounds;
  double total = 0, longest = 0;
  Look look = {Look::toward((bounds.min + bounds.max) / 2 - eye).heading, -15};
  for (int degrees = 0; degrees < 360; degrees += 15) {
    const double heading = degrees;
    const Found<Hit3> hit = world.cast_ray({eye, forward(heading)});
    total += hit ? std::min(hit->distance / stage.source.units, 15.0) : 1;
    if (!hit || hit->distance <= longest) continue;
    longest = hit->distance;
    look = {heading, 0};
  }
  return {total, look};
}

void choose_start(Stage& stage) {
  const double units = stage.source.units;
  const CharacterDef3 def = Tuning().scaled(units).def;
  const auto warn_of_units = [&] {
    stage.notes.push_back(
        fmt::format("The level is {:.4g} m across. If that is wrong, set the units under Level.",
                    stage.size() / units));
  };
  if (!stage.start && stage.size() < 2.5 * def.height) {
    // The level is so small that a character standing on it would not see it.
    warn_of_units();
    return;
  }
  std::vector<Vec3> places;
  try {
    constexpr std::size_t candidates = 64;
    places = stage.start ? std::vector{*stage.start}
                         : find_spawn_points(stage.level, def, candidates, 1);
  } catch (const InputError&) {
    stage.notes.push_back(fmt::format(
        "No floor has room for a character {:g} high. Set the units or the up axis under Level.",
        def.height));
  }
  World3 world;
  require(world.add(stage.level.shape), stage.level.name);
  double best = -1;
  for (const Vec3 place : places) {
    const auto [score, look] = score_view(world, stage, place + Vec3{0, def.height * 0.9, 0});
    if (score <= best) continue;
    best = score;
    stage.start = place;
    stage.look = look;
  }
  if (stage.is_mesh_file && stage.size() > 500 * units) warn_of_units();
}

void read_mesh_file(Stage& stage) {
  Level3 file = require(load_level(stage.source.file, stage.source.level));
  for (const char* name : start_names) {
    if (const Marker* marker = file.marker(name); marker != nullptr && !stage.start) {
      stage.start = marker->pose.position;
    }
  }
  stage.level.mesh = std::move(file.mesh);
  stage.object_names = std::move(file.object_names);
  stage.material_names = std::move(file.material_names);
  stage.notes = std::move(file.warnings);
  stage.is_mesh_file = true;
  // Brush maps are built on Quake's grid, which has about 32 units to the metre.
  if (file.brush_map && stage.source.units == 1 && stage.source.level.scale == 1) {
    stage.source.units = 32;
  }
}

void read_map_file(Stage& stage) {
  const Level2 map = require(load_map(stage.source.file, stage.source.map));
  stage.level.mesh = extrude_map(map, 2.5 * stage.source.units);
  stage.object_names = stage.material_names = {"floor", "walls"};
  stage.notes = map.warnings;
  if (has_level_options(stage.source.level)) {
    stage.notes.emplace_back("This is a 2D map, so --scale, --up and --skip do nothing.");
  }
  Vec2 wanted = (map.bounds.min + map.bounds.max) / 2;
  for (const char* name : start_names) {
    if (const auto objects = map.objects(name); !objects.empty()) wanted = objects[0]->center;
  }
  stage.start = free_place(map, wanted, Tuning().def.radius * stage.source.units);
}

void set_up_playground(Stage& stage) {
  stage.level.name = "playground";
  lay_out_playground(stage);
  for (std::uint32_t i = 0; i < stage.props.size(); ++i) {
    Prop& prop = stage.props[i];
    prop.shape = require(make_shape(prop.solid), prop.name);
    if (prop.moves()) {
      prop.render_mesh = make_render_mesh(prop.shape, prop.color);
    } else {
      add_drawing(stage.level.mesh, prop.shape, i);
    }
  }
  finish_level(stage.level);
  const LevelMesh& mesh = stage.level.mesh;
  stage.render_mesh = make_render_mesh(mesh, Shading::smooth, [&](std::size_t triangle) {
    return stage.props[mesh.objects[triangle]].color;
  });
}

}  // namespace

Tuning default_tuning(const Source& source) {
  Tuning tuning;
  if (source.file.empty()) {
    tuning.def.feel.air_jumps = 1;
    tuning.def.feel.wall_jump_speed = 6;
  }
  return tuning.scaled(source.units);
}

Stage load_stage(const Source& source) {
  Stage stage;
  stage.source = source;
  stage.stamp = file_stamp(source.file);
  if (source.file.empty()) {
    set_up_playground(stage);
    return stage;
  }
  stage.level.name = source.file.string();
  if (is_map_file(source.file)) {
    read_map_file(stage);
  } else {
    read_mesh_file(stage);
  }
  finish_level(stage.level);
  const LevelMesh& mesh = stage.level.mesh;
  const auto& groups = stage.material_names.size() > 1 ? mesh.materials : mesh.objects;
  stage.render_mesh = make_render_mesh(
      mesh, Shading::flat, [&](std::size_t triangle) { return tint(groups[triangle]); });
  choose_start(stage);
  return stage;
}

}  // namespace surefoot::app::explore
