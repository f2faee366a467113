#include <cmath>

#include "common/json_reader.hpp"
#include "common/text.hpp"
#include "scenario/read_shapes.hpp"
#include "scenario/scenario.hpp"

namespace surefoot::app {
namespace {

constexpr double min_rate = 1e-3, max_rate = 1e6;

// Reads a number that cannot be negative. Without the key, `value` keeps its default.
void read_amount(const JsonValue& json, std::string_view key, double& value,
                 double most = max_coordinate) {
  if (const auto member = json.find(key)) value = member->number(0, most);
}

void read_switch(const JsonValue& json, std::string_view key, bool& value) {
  if (const auto member = json.find(key)) value = member->boolean();
}

std::vector<JsonValue> optional_list(const JsonValue& json, std::string_view key,
                                     std::size_t most = SIZE_MAX) {
  const auto member = json.find(key);
  return member ? member->list(most) : std::vector<JsonValue>();
}

Feel read_feel(const JsonValue& json) {
  json.allow_keys({"acceleration", "air_control", "jump_cut", "sine_jump_time", "coyote_time",
                   "jump_buffer_time"});
  Feel feel;
  read_amount(json, "acceleration", feel.acceleration);
  read_amount(json, "air_control", feel.air_control, 1);
  read_amount(json, "jump_cut", feel.jump_cut, 1);
  read_amount(json, "sine_jump_time", feel.sine_jump_time);
  read_amount(json, "coyote_time", feel.coyote_time);
  read_amount(json, "jump_buffer_time", feel.jump_buffer_time);
  return feel;
}

std::vector<HeldInput> read_inputs(const JsonValue& character, double rate) {
  std::vector<HeldInput> inputs;
  double total_ticks = 0;
  for (const JsonValue& json : optional_list(character, "input")) {
    json.allow_keys({"seconds", "velocity", "jump", "jump_height", "jump_held"});
    const double ticks = std::nearbyint(json.at("seconds").number(0) * rate);
    total_ticks += ticks;
    if (total_ticks > static_cast<double>(Scenario::max_ticks)) {
      json.at("seconds").fail("the input lasts more than " + with_commas(Scenario::max_ticks) +
                              " ticks");
    }
    CharacterInput3 input;
    if (const auto velocity = json.find("velocity")) input.velocity = velocity->vec<3>();
    read_amount(json, "jump", input.jump);
    read_amount(json, "jump_height", input.jump_height);
    read_switch(json, "jump_held", input.jump_held);
    if (input.jump > 0 && input.jump_height > 0)
      json.fail(R"(give "jump" or "jump_height", not both)");
    if (ticks > 0) inputs.push_back({static_cast<std::uint64_t>(ticks), input});
  }
  return inputs;
}

ScenarioCharacter read_character(const JsonValue& json, double rate) {
  json.allow_keys({"position", "radius", "height", "step", "slope", "gravity", "max_fall_speed",
                   "ground_friction", "up", "shape", "keep_platform_velocity", "feel", "input"});
  CharacterDef3 def = {.position = json.at("position").vec<3>()};
  if (const auto radius = json.find("radius")) def.radius = radius->positive();
  if (const auto height = json.find("height")) def.height = height->positive();
  read_amount(json, "step", def.step);
  read_amount(json, "slope", def.slope, 89);
  read_amount(json, "gravity", def.gravity);
  read_amount(json, "max_fall_speed", def.max_fall_speed);
  read_amount(json, "ground_friction", def.ground_friction);
  read_switch(json, "keep_platform_velocity", def.keep_platform_velocity);
  if (const auto up = json.find("up")) def.up = up->vec<3>();
  if (const auto shape = json.find("shape")) {
    def.shape = static_cast<CharacterShape3>(shape->choice({"capsule", "box", "ellipsoid"}));
  }
  if (const auto feel = json.find("feel")) def.feel = read_feel(*feel);
  return {def, read_inputs(json, rate)};
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& file) {
  const JsonFile document(file);
  const JsonValue json = document.root();
  if (const auto dimensions = json.find("dimensions"); dimensions && dimensions->whole(2, 3) == 2) {
    dimensions->fail("only 3D scenarios can be played");
  }
  json.allow_keys(
      {"description", "dimensions", "rate", "level", "shapes", "characters", "characters_collide"});

  Scenario scenario;
  scenario.name = document.name();
  if (const auto rate = json.find("rate")) scenario.rate = rate->number(min_rate, max_rate);
  bool collide = true;
  read_switch(json, "characters_collide", collide);
  for (const JsonValue& entry : optional_list(json, "characters", Scenario::max_characters)) {
    ScenarioCharacter& character =
        scenario.characters.emplace_back(read_character(entry, scenario.rate));
    if (!collide) {
      character.def.layers = 0;
      character.def.mask = ~character_layer;
    }
  }
  for (const JsonValue& entry : optional_list(json, "shapes")) {
    scenario.bodies.push_back(read_body(entry));
  }
  // Last, so that a body's index is its place in "shapes".
  if (const auto level = json.find("level")) {
    scenario.bodies.push_back({.shape = read_level(*level, file.parent_path())});
  }
  return scenario;
}

}  // namespace surefoot::app
