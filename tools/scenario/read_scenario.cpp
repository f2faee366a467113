#include "common/json_reader.hpp"
#include "common/text.hpp"
#include "scenario/read_fields.hpp"
#include "scenario/read_scenery.hpp"
#include "scenario/read_shapes.hpp"
#include "scenario/scenario.hpp"

namespace surefoot::app {
namespace {

constexpr double min_rate = 1e-3, max_rate = 1e6;
constexpr std::uint32_t max_stair_steps = 100'000;

// In 2D, "radius" is short for a circle's size and shape.
template <int D>
CharacterDef<D> read_settings(const JsonValue& json) {
  CharacterDef<D> def;
  if constexpr (D == 2) {
    read_fields(json, def, {"position", "input", "radius"});
    if (const auto radius = json.find("radius")) {
      if (json.find("size")) json.fail(R"(give "radius" or "size", not both)");
      def.size = Vec2{2, 2} * radius->positive();
      if (!json.find("shape")) def.shape = CharacterShape2::circle;
    }
  } else {
    read_fields(json, def, {"position", "input"});
  }
  return def;
}

template <int D>
std::shared_ptr<const Orders<D>> read_orders(const JsonValue& json) {
  Orders<D> orders;
  if (const auto settings = json.find("settings")) {
    orders.settings = read_settings<D>(*settings);
    if (settings->find("position") || settings->find("input")) {
      settings->fail(R"(settings have no "position" or "input"; "teleport" moves a character)");
    }
  }
  if (const auto place = json.find("teleport")) orders.teleport = place->vec<D>();
  if (const auto velocity = json.find("set_velocity")) orders.set_velocity = velocity->vec<D>();
  if (!orders.settings && !orders.teleport && !orders.set_velocity) return nullptr;
  return std::make_shared<Orders<D>>(orders);
}

template <int D>
HeldInput<D> read_input(const JsonValue& json, double rate, std::uint64_t& total_ticks) {
  HeldInput<D> held;
  CharacterInput<D>& input = held.input;
  read_fields(json, input, {"seconds", "height", "settings", "teleport", "set_velocity"});
  held.ticks = read_ticks(json, rate, total_ticks);
  if (input.jump > 0 && input.jump_height > 0) {
    json.fail(R"(give "jump" or "jump_height", not both)");
  }
  if (const auto height = json.find("height")) held.height = height->positive();
  held.orders = read_orders<D>(json);
  if (held.ticks == 0 && (held.orders || held.height > 0)) {
    json.at("seconds").fail("an input that changes the character must last a tick or more");
  }
  return held;
}

template <int D>
ScenarioCharacter<D> read_character(const JsonValue& json, double rate) {
  ScenarioCharacter<D> character = {read_settings<D>(json), {}};
  character.def.position = json.at("position").vec<D>();
  std::uint64_t total_ticks = 0;
  for (const JsonValue& entry : json.list_in("input")) {
    HeldInput<D> held = read_input<D>(entry, rate, total_ticks);
    if (held.ticks > 0) character.inputs.push_back(std::move(held));
  }
  return character;
}

// Limits the total of stair steps. Every other shape takes memory in proportion to its text.
void count_stair_steps(const JsonValue& shape, std::uint32_t& total) {
  const auto staircase = shape.find("staircase");
  const auto steps = staircase ? staircase->find("steps") : std::nullopt;
  if (!steps) return;
  total += steps->whole(1, max_stair_steps);
  if (total > max_stair_steps) {
    steps->fail("the staircases have more steps than the limit of " + with_commas(max_stair_steps));
  }
}

template <int D>
Scenario<D> read_scenario(const JsonFile& document, const std::filesystem::path& folder) {
  const JsonValue json = document.root();
  Scenario<D> scenario;
  scenario.name = document.name();
  if (const auto rate = json.find("rate")) scenario.rate = rate->number(min_rate, max_rate);
  const auto collide_key = json.find("characters_collide");
  const bool collide = !collide_key || collide_key->boolean();
  for (const JsonValue& entry : json.list_in("characters", Scenario<D>::max_characters)) {
    ScenarioCharacter<D>& character =
        scenario.characters.emplace_back(read_character<D>(entry, scenario.rate));
    if (!collide) {
      character.def.layers = 0;
      character.def.mask = ~character_layer;
    }
  }
  std::uint32_t stair_steps = 0;
  for (const JsonValue& entry : json.list_in("shapes")) {
    count_stair_steps(entry, stair_steps);
    scenario.bodies.push_back(read_body<D>(entry, scenario.rate));
  }
  // The level goes last, so that a body's index is its index in "shapes".
  for (const Shape<D>& shape : read_scenery<D>(json, folder)) scenario.bodies.push_back({shape});
  return scenario;
}

}  // namespace

std::variant<Scenario<2>, Scenario<3>> read_scenario(const std::filesystem::path& file) {
  const JsonFile document(file);
  const JsonValue json = document.root();
  json.allow_keys({"description", "dimensions", "rate", "level", "tiles", "shapes", "characters",
                   "characters_collide"});
  if (const auto dimensions = json.find("dimensions"); dimensions && dimensions->whole(2, 3) == 2) {
    return read_scenario<2>(document, file.parent_path());
  }
  return read_scenario<3>(document, file.parent_path());
}

}  // namespace surefoot::app
