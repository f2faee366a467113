#include "scenario/write_scenario.hpp"

#include <system_error>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json_reader.hpp"
#include "common/json_writer.hpp"
#include "io/text.hpp"
#include "scenario/write_fields.hpp"

namespace surefoot::app {
namespace {

namespace fs = std::filesystem;

Json with_settings(Json object, const CharacterDef3& def) {
  write_fields(object, def, {"radius", "height", "step", "slope", "gravity"});
  return object;
}

Json character_object(const CharacterDef3& def) {
  return with_settings({{"position", def.position}}, def);
}

Json input_json(const HeldInput<3>& held, double rate) {
  Json input = {{"seconds", static_cast<double>(held.ticks) / rate}};
  write_fields(input, held.input);
  if (const Orders<3>* orders = held.orders.get()) {
    if (orders->settings) input["settings"] = with_settings({}, *orders->settings);
    if (orders->teleport) input["teleport"] = *orders->teleport;
    if (orders->set_velocity) input["set_velocity"] = *orders->set_velocity;
  }
  if (held.height != 0) input["height"] = held.height;
  return input;
}

// Whether `next` equals what `held` gives after its first tick. Only the first tick has the jump.
bool continues(CharacterInput3 held, const CharacterInput3& next) {
  held.jump = held.jump_height = 0;
  bool is_same = true;
  for_each_field([&](const Field&, const auto& a, const auto& b) { is_same = is_same && a == b; },
                 held, next);
  return is_same;
}

// The absolute path with its folder's symbolic links resolved, since ".." starts from a link's
// target.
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
  std::string name = path.generic_string();
  if (name.find('\\') != std::string::npos || !io::is_utf8(name)) {
    throw InputError(
        fmt::format("{}: a scenario cannot name {}: the path must be UTF-8 without "
                    "backslashes",
                    scenario.string(), to.string()));
  }
  return name;
}

Json level_json(const ScenarioScript& script, const fs::path& file) {
  const LevelOptions& options = script.level_options;
  if (!options.separate.empty()) {
    throw InputError(file.string() + ": a scenario cannot keep a level's parts apart");
  }
  std::string path = level_path(script.level, file);
  Json level = {{"file", path}};
  if (options.scale != 1) level["scale"] = options.scale;
  if (options.up == UpAxis::z) level["up"] = "z";
  if (!options.skip.empty()) level["skip"] = options.skip;
  if (options.ignore_name_hints) level["ignore_name_hints"] = true;
  if (options.ignore_physics) level["ignore_physics"] = true;
  return level.size() == 1 ? Json(path) : level;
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

std::string character_json(const CharacterDef3& def) { return compact_text(character_object(def)); }

void write_scenario(const fs::path& file, const ScenarioScript& script) {
  Json scenario;
  if (!script.description.empty()) scenario["description"] = script.description;
  scenario["rate"] = script.rate;
  if (!script.level.empty()) scenario["level"] = level_json(script, file);
  for (const ScriptBody& body : script.shapes)
    scenario["shapes"].push_back(body_json(body, script.rate));
  Json& characters = scenario["characters"] = Json::array();
  for (const ScenarioCharacter<3>& character : script.characters) {
    Json& inputs = characters.emplace_back(character_object(character.def))["input"] =
        Json::array();
    for (const HeldInput<3>& held : character.inputs)
      inputs.push_back(input_json(held, script.rate));
  }
  const std::string text = compact_text(scenario) + "\n";
  if (text.size() >> 20 >= JsonFile::max_megabytes) {
    throw InputError(fmt::format("{}: it would pass a scenario's limit of {} MiB", file.string(),
                                 JsonFile::max_megabytes));
  }
  write_file(file, text);
}

}  // namespace surefoot::app
