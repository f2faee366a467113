#include "scenario/write_scenario.hpp"

#include <array>
#include <string_view>
#include <system_error>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json_reader.hpp"
#include "common/json_writer.hpp"
#include "scenario/json_text.hpp"

namespace surefoot::app {
namespace {

namespace fs = std::filesystem;
using json_text::exact;
using json_text::Items;

Items feel_items(const Feel& feel) {
  const Feel usual;
  Items items;
  items.add_unless("acceleration", feel.acceleration, usual.acceleration);
  items.add_unless("air_control", feel.air_control, usual.air_control);
  items.add_unless("jump_cut", feel.jump_cut, usual.jump_cut);
  items.add_unless("sine_jump_time", feel.sine_jump_time, usual.sine_jump_time);
  items.add_unless("coyote_time", feel.coyote_time, usual.coyote_time);
  items.add_unless("jump_buffer_time", feel.jump_buffer_time, usual.jump_buffer_time);
  items.add_unless("eye_smoothing_time", feel.eye_smoothing_time, usual.eye_smoothing_time);
  return items;
}

Items with_settings(Items items, const CharacterDef3& def) {
  constexpr std::array<std::string_view, 3> shapes = {"capsule", "box", "ellipsoid"};
  const CharacterDef3 usual;
  if (def.shape != usual.shape) {
    items.add("shape", json_string(shapes.at(static_cast<std::size_t>(def.shape))));
  }
  items.add("radius", exact(def.radius));
  items.add("height", exact(def.height));
  items.add("step", exact(def.step));
  items.add("slope", exact(def.slope));
  items.add("gravity", exact(def.gravity));
  items.add_unless("up", def.up, usual.up);
  items.add_unless("max_fall_speed", def.max_fall_speed, usual.max_fall_speed);
  items.add_unless("ground_friction", def.ground_friction, usual.ground_friction);
  if (!def.keep_platform_velocity) items.add("keep_platform_velocity", "false");
  if (const Items feel = feel_items(def.feel); !feel.empty()) {
    items.add("feel", feel.on_one_line("{}"));
  }
  return items;
}

Items character_items(const CharacterDef3& def) {
  Items items;
  items.add("position", exact(def.position));
  return with_settings(std::move(items), def);
}

std::string input_text(const HeldInput<3>& held, double rate) {
  Items items;
  items.add("seconds", exact(static_cast<double>(held.ticks) / rate));
  items.add_unless("velocity", held.input.velocity, {});
  items.add_unless("jump", held.input.jump, 0.0);
  items.add_unless("jump_height", held.input.jump_height, 0.0);
  if (!held.input.jump_held) items.add("jump_held", "false");
  if (held.input.drop_through) items.add("drop_through", "true");
  if (const Orders<3>* orders = held.orders.get()) {
    if (orders->settings)
      items.add("settings", with_settings({}, *orders->settings).on_one_line("{}"));
    if (orders->teleport) items.add("teleport", exact(*orders->teleport));
    if (orders->set_velocity) items.add("set_velocity", exact(*orders->set_velocity));
  }
  items.add_unless("height", held.height, 0.0);
  return items.on_one_line("{}");
}

std::string character_text(const ScenarioCharacter<3>& character, double rate) {
  Items items = character_items(character.def), inputs;
  for (const HeldInput<3>& held : character.inputs) inputs.add(input_text(held, rate));
  items.add("input", inputs.on_lines("[]", 3));
  return items.on_lines("{}", 2);
}

// With the links in its folder followed, since ".." is taken from where a link leads.
fs::path real_place(const fs::path& file) {
  std::error_code error;
  const fs::path whole = fs::absolute(file, error);
  const fs::path folder = fs::weakly_canonical(whole.parent_path(), error);
  return error ? whole : folder / whole.filename();
}

std::string level_path(const fs::path& level, const fs::path& scenario) {
  std::error_code error;
  const fs::path here = fs::current_path(error);
  const auto is_here = [&](const fs::path& path) {
    const fs::path way = path.lexically_relative(here);
    return here.has_relative_path() && !way.empty() && *way.begin() != "..";
  };
  const fs::path from = real_place(scenario), to = real_place(level);
  const fs::path path =
      is_here(from) && is_here(to) ? to.lexically_relative(from.parent_path()) : to;
  const std::string name = path.generic_string();
  if (name.find('\\') != std::string::npos || !is_utf8(name)) {
    throw InputError(
        fmt::format("{}: a scenario cannot name {}: the path must be UTF-8 without "
                    "backslashes",
                    scenario.string(), to.string()));
  }
  return json_string(name);
}

std::string level_text(const ScenarioScript& script, const fs::path& file) {
  const LevelOptions& options = script.level_options;
  if (!options.separate.empty()) {
    throw InputError(file.string() + ": a scenario cannot keep a level's parts apart");
  }
  std::string path = level_path(script.level, file);
  if (options.scale == 1 && options.up == UpAxis::y && options.skip.empty()) return path;
  Items items, skip;
  items.add("file", path);
  items.add_unless("scale", options.scale, 1.0);
  if (options.up == UpAxis::z) items.add("up", json_string("z"));
  for (const std::string& name : options.skip) skip.add(json_string(name));
  if (!skip.empty()) items.add("skip", skip.on_one_line("[]"));
  return items.on_one_line("{}");
}

}  // namespace

void append_tick(std::vector<HeldInput<3>>& inputs, const CharacterInput3& input, double height,
                 std::shared_ptr<const Orders<3>> orders) {
  if (!inputs.empty() && input.jump == 0 && input.jump_height == 0 && !orders &&
      inputs.back().height == height) {
    const CharacterInput3& last = inputs.back().input;
    if (last.velocity == input.velocity && last.jump_held == input.jump_held &&
        last.drop_through == input.drop_through) {
      ++inputs.back().ticks;
      return;
    }
  }
  inputs.push_back({1, input, height, std::move(orders)});
}

std::string character_json(const CharacterDef3& def) {
  return character_items(def).on_one_line("{}");
}

void write_scenario(const fs::path& file, const ScenarioScript& script) {
  Items items, shapes, characters;
  if (!script.description.empty()) items.add("description", json_string(script.description));
  items.add("rate", exact(script.rate));
  if (!script.level.empty()) items.add("level", level_text(script, file));
  for (const ScriptBody& body : script.shapes) shapes.add(body_json(body, script.rate));
  if (!shapes.empty()) items.add("shapes", shapes.on_lines("[]", 1));
  for (const ScenarioCharacter<3>& character : script.characters) {
    characters.add(character_text(character, script.rate));
  }
  items.add("characters", characters.on_lines("[]", 1));
  const std::string text = items.on_lines("{}", 0) + "\n";
  if (text.size() >> 20 >= JsonFile::max_megabytes) {
    throw InputError(fmt::format("{}: it would pass a scenario's limit of {} MiB", file.string(),
                                 JsonFile::max_megabytes));
  }
  write_file(file, text);
}

}  // namespace surefoot::app
