#include "scenario/write_scenario.hpp"

#include <string_view>
#include <system_error>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json_reader.hpp"
#include "common/json_writer.hpp"
#include "scenario/json_text.hpp"
#include "scenario/write_fields.hpp"

namespace surefoot::app {
namespace {

namespace fs = std::filesystem;
using json_text::exact;
using json_text::Items;

Items with_settings(Items items, const CharacterDef3& def) {
  write_fields(items, def, {"radius", "height", "step", "slope", "gravity"});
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
  write_fields(items, held.input);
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

// Whether `next` is what `held` gives after its first tick, which alone has its jump.
bool continues(CharacterInput3 held, const CharacterInput3& next) {
  held.jump = held.jump_height = 0;
  bool is_same = true;
  for_each_field([&](const Field&, const auto& a, const auto& b) { is_same = is_same && a == b; },
                 held, next);
  return is_same;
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
  if (!inputs.empty() && !orders && inputs.back().height == height &&
      continues(inputs.back().input, input)) {
    ++inputs.back().ticks;
    return;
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
