#include "explore/game.hpp"

#include <utility>

#include <surefoot/kit/fixed_step.hpp>

#include "common/errors.hpp"
#include "scenario/player.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app::explore {
namespace {

constexpr double dt = 1 / tick_rate;

}  // namespace

Game::Game(std::shared_ptr<const Stage> stage, const CharacterDef3& hero)
    : stage_(std::move(stage)), moving_of_body_(stage_->props.size()) {
  for (std::size_t i = 0; i < stage_->props.size(); ++i) {
    const Prop& prop = stage_->props[i];
    if (!prop.moves()) continue;
    moving_of_body_[i] = moving_.size();
    moving_.push_back({.prop = i, .mover = PropMover(prop), .position_before = prop.place});
  }
  std::vector<CharacterDef3> characters = {hero};
  for (const Vec3 home : stage_->wanderers) {
    wanderers_.emplace_back(home, characters.size());
    characters.push_back({.position = home});
  }
  characters.insert(characters.end(), stage_->crates.begin(), stage_->crates.end());
  build_world(characters);
}

// Bodies are added in a scenario's order, since their indices break ties. Triggers come last: they
// block nothing, and a scenario has none.
Scenario<3> Game::build_world(const std::vector<CharacterDef3>& characters) {
  Scenario<3> scenario;
  scenario.rate = tick_rate;
  for (const Prop& prop : stage_->props) {
    scenario.bodies.push_back({.shape = prop.shape, .surface = prop.surface});
  }
  for (const MovingProp& moving : moving_) scenario.bodies[moving.prop] = moving.mover.body();
  if (stage_->props.empty()) scenario.bodies.push_back({stage_->level.shape});

  world_ = World3();
  std::vector<BodyId> ids;
  ids.reserve(scenario.bodies.size());
  for (const ScenarioBody<3>& body : scenario.bodies) {
    ids.push_back(require(add_body(world_, body), stage_->level.name));
  }
  for (std::size_t i = 0; i < stage_->props.size(); ++i) {
    if (stage_->props[i].is_ladder) world_.set_layers(ids[i], ladder_layer);
  }
  actors_.clear();
  for (const CharacterDef3& def : characters) {
    const CharacterId id = require(world_.add_character(def), "the character");
    const CharacterState3 state = world_.state(id).value();
    actors_.push_back({id, {state}, state, 0, actors_.size() > wanderers_.size()});
    scenario.characters.push_back({def, {}});
  }
  for (MovingProp& moving : moving_) {
    moving.id = ids[moving.prop];
    moving.mover.restart();
    moving.occupants = 0;
    if (const auto* door = std::get_if<SlidingDoor>(&stage_->props[moving.prop].drive)) {
      moving.trigger =
          world_.add(door->trigger, {.trigger = true, .events = {.mask = character_layer}}).value();
    }
  }
  for (const Box3& pool : stage_->pools) {
    world_.add(pool, {.layers = water_layer, .trigger = true, .events = {.mask = 0}});
  }
  return scenario;
}

void Game::keep_falling(double speed) {
  if (speed != 0) carried_velocity_ = Vec3{0, speed, 0};
}

void Game::start_recording() {
  keep_falling(hero().move.velocity.y);
  std::vector<CharacterDef3> characters;
  characters.reserve(actors_.size());
  for (const Actor& actor : actors_) characters.push_back(world_.settings(actor.id).value());
  recording_ = build_world(characters);
  recorded_ticks_ = 0;
}

bool Game::tick(const Tuning& tuning, const Buttons& buttons, const Look& look,
                const Orders<3>& orders) {
  move_props();
  for (Actor& actor : actors_) actor.before = actor.move;
  const bool settings_fit = move_hero(tuning, buttons, look, orders);
  for (std::size_t i = 1; i < actors_.size(); ++i) {
    const CharacterInput3 input =
        actors_[i].is_crate ? CharacterInput3() : wanderers_[i - 1].think(actors_[i].move);
    actors_[i].move = world_.move(actors_[i].id, input, dt).value();
    if (input.velocity != Vec3{}) actors_[i].heading = Look::toward(input.velocity).heading;
    record_input(i, {1, input});
  }
  // After its own move, a character may still be pushed or carried by a later one.
  for (Actor& actor : actors_) {
    static_cast<CharacterState3&>(actor.move) = world_.state(actor.id).value();
  }
  ++ticks_;
  if (recording_) ++recorded_ticks_;
  return settings_fit;
}

void Game::move_props() {
  for (const Event& event : world_.collect_events()) {
    for (MovingProp& moving : moving_) {
      if (event.watcher == moving.trigger)
        moving.occupants += event.kind == EventKind::enter ? 1 : -1;
    }
  }
  for (MovingProp& moving : moving_) {
    const Motion<3>& motion = moving.mover.motion();
    moving.position_before = motion.position();
    moving.angle_before = motion.angle();
    moving.mover.advance(moving.occupants > 0);
    require(world_.move_body(moving.id, motion.pose(), dt), stage_->props[moving.prop].name);
    if (!recording_) continue;
    std::vector<Leg<3>>& legs = recording_->bodies[moving.prop].legs;
    if (motion.leg().ticks == 1) legs.emplace_back();
    legs.back() = motion.leg();
  }
}

bool Game::move_hero(const Tuning& tuning, const Buttons& buttons, const Look& look,
                     Orders<3> orders) {
  Actor& actor = actors_[0];
  const std::optional<Vec3> carried = std::exchange(carried_velocity_, std::nullopt);
  if (carried && !orders.teleport) orders.set_velocity = carried;
  if (orders.settings && !world_.set_settings(actor.id, *orders.settings)) orders.settings.reset();
  require(carry_out<3>({{}, orders.teleport, orders.set_velocity}, world_, actor.id),
          "the character");
  if (orders.teleport) actor.before = world_.state(actor.id).value();

  const double height_before = hero_settings().height;
  const WalkResult result = walk(world_, actor.id, tuning, buttons, look, dt);
  actor.move = result.move;
  actor.heading = look.heading;
  hero_mode_ = result.input.mode;

  // Record only the changes that took effect.
  const double height = hero_settings().height;
  HeldInput<3> held = {1, result.input, height == height_before ? 0 : height};
  if (orders.settings || orders.teleport || orders.set_velocity) {
    held.orders = std::make_shared<Orders<3>>(orders);
  }
  record_input(0, held);
  return orders.settings.has_value();
}

void Game::record_input(std::size_t character, const HeldInput<3>& held) {
  if (recording_)
    append_tick(recording_->characters[character].inputs, held.input, held.height, held.orders);
}

Names Game::names_of(BodyId body, std::uint32_t part, std::uint32_t primitive) const {
  const Stage& stage = *stage_;
  if (body.index < stage.props.size()) {
    return {stage.props[body.index].name, stage.props[body.index].material};
  }
  for (const Actor& actor : actors_) {
    if (actor.id == body && actor.is_crate) return {"loose crate", "wood"};
  }
  if (!stage.props.empty() || body.index > 0) return {body == hero().id ? "you" : "wanderer", ""};
  const std::uint32_t triangle = stage.level.mesh.triangle_at(part, primitive);
  return {stage.object_names[stage.level.mesh.objects[triangle]],
          stage.material_names[stage.level.mesh.materials[triangle]]};
}

Pose3 Game::drawn_pose(BodyId body, double blend) const {
  for (const Actor& actor : actors_) {
    if (actor.id != body) continue;
    return {kit::interpolate(actor.before.position, actor.move.position, blend)};
  }
  if (body.index >= moving_of_body_.size() || !moving_of_body_[body.index]) return {};
  const MovingProp& moving = moving_[*moving_of_body_[body.index]];
  const Motion<3>& motion = moving.mover.motion();
  return {kit::interpolate(moving.position_before, motion.position(), blend),
          rotation({0, 1, 0}, kit::interpolate(moving.angle_before, motion.angle(), blend))};
}

}  // namespace surefoot::app::explore
