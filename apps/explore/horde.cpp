#include "explore/horde.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/errors.hpp"
#include "common/random.hpp"
#include "scenario/player.hpp"
#include "walking/agent_spawns.hpp"

namespace surefoot::app::explore {
namespace {

// In metres a second. The hero walks faster.
constexpr double slowest_zombie = 2.2, fastest_zombie = 3.4;
// In radii: the room round the hero in which none spawns, and the reach of a shot's blast.
constexpr double spawn_clearance = 12, blast_reach = 5;
// In radii a second.
constexpr double blast_speed = 20;
// A longer frame runs in slow motion, or a slow machine would fall further behind with each.
constexpr double longest_horde_step = 1.0 / 30;
constexpr double turning_seconds = 0.15;

}  // namespace

World3 static_world(const Stage& stage) {
  World3 world;
  for (const Prop& prop : stage.props) {
    if (prop.moves()) continue;
    require(add_body(world, ScenarioBody<3>{.shape = prop.shape, .surface = prop.surface}),
            prop.name);
  }
  if (stage.props.empty()) require(world.add(stage.level.shape), stage.level.name);
  return world;
}

Horde::Horde(const Game& game, const NavMesh& mesh, std::size_t count)
    : world_(static_world(game.stage())) {
  world_.set_nav_mesh(mesh);
  for (const MovingProp& moving : game.moving_props()) {
    const Prop& prop = game.stage().props[moving.prop];
    props_.push_back(
        require(world_.add(prop.shape, {.pose = game.drawn_pose(moving.id, 1)}), prop.name));
  }
  const CharacterDef3 hero = game.hero_settings();
  hero_ = require(world_.add_character(hero), "the character");
  if (const Found<Vec3> goal = mesh.nearest(hero.position)) {
    spawn(*goal, count, game.stage().source.units);
  }
}

void Horde::spawn(Vec3 goal, std::size_t count, double units) {
  constexpr std::uint64_t seed = 1;
  std::vector<Vec3> places = find_agent_spawns(world_, goal, 3 * count, seed);
  std::erase_if(places, [&](Vec3 place) {
    return distance(place, goal) < spawn_clearance * settings().radius;
  });
  places.resize(std::min(count, (places.size() + 1) / 2));
  Random random(seed);
  for (const Vec3 place : places) {
    const CharacterId id = require(world_.add_agent({place}), "the horde");
    const double speed = random.between(slowest_zombie, fastest_zombie) * units;
    require(world_.give_order(id, {.target = hero_, .speed = speed}), "the horde");
    zombies_.push_back({id, place, Look::toward(goal - place).heading});
  }
}

void Horde::update(const Game& game, double blend, double seconds) {
  if (seconds <= 0) return;
  const double dt = std::min(seconds, longest_horde_step);
  for (std::size_t i = 0; i < props_.size(); ++i) {
    world_.move_body(props_[i], game.drawn_pose(game.moving_props()[i].id, blend), dt);
  }
  const Vec3 hero = game.drawn_pose(game.hero().id, blend).position;
  if (hero != world_.state(hero_)->position) world_.teleport(hero_, hero);
  world_.step_agents(dt, pool_);

  const double turn = 1 - std::exp(-dt / turning_seconds);
  for (Zombie& zombie : zombies_) {
    zombie.position = world_.state(zombie.id)->position;
    const AgentInfo agent = *world_.agent(zombie.id);
    const Vec3 course = agent.on_link ? agent.link.to - agent.link.from : agent.wanted_velocity;
    const Look look = Look::toward(course != Vec3{} ? course : hero - zombie.position);
    zombie.heading += (wrap_degrees(look.heading - zombie.heading + 180) - 180) * turn;
  }
  const double lowest = game.stage().level.bounds.min.y - 10 * settings().height;
  std::erase_if(zombies_, [&](const Zombie& zombie) {
    return zombie.position.y < lowest && world_.remove(zombie.id);
  });
}

bool Horde::shoot(const Ray3& ray) {
  const Found<Hit3> hit = world_.cast_ray(ray, {.mask = agent_layer});
  if (!hit) return false;
  world_.remove(hit->body);
  std::erase_if(zombies_, [&](const Zombie& zombie) { return zombie.id == hit->body; });
  ++kills_;

  const double radius = settings().radius;
  std::array<Hit3, 64> near;
  const std::size_t count =
      *world_.overlap_all(Sphere{hit->point, blast_reach * radius}, near, {.mask = agent_layer});
  for (const Hit3& other : std::span(near).first(std::min(count, near.size()))) {
    const CharacterId id = {other.body};
    const Vec3 away = forward(Look::toward(world_.state(id)->position - hit->point).heading);
    world_.add_velocity(id, (away + Vec3{0, 0.7, 0}) * (blast_speed * radius));
  }
  return true;
}

}  // namespace surefoot::app::explore
