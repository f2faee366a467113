#include "soak/play_seed.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <surefoot/world3.hpp>

#include "common/errors.hpp"
#include "scenario/player.hpp"
#include "soak/sampling.hpp"

namespace surefoot::app::soak {
namespace {

// In m/s. The first two are for a human-sized character, and are multiplied by the level's scale.
constexpr double crawl_speed = 0.1;
constexpr double dash_speed = 15;
constexpr double top_speed = 4000;

constexpr int max_start_tries = 10'000;

// Human-sized; the caller scales it.
CharacterDef3 random_character(Random& random) {
  CharacterDef3 def;
  if (one_in(random, 8))
    def.shape = one_of(random, {CharacterShape3::box, CharacterShape3::ellipsoid});
  if (one_in(random, 4)) return def;
  def.radius = random.between(0.15, 0.5);
  def.height = random.between(2 * def.radius, 2);
  def.step = one_in(random, 10) ? 0 : random.between(0, 0.6);
  def.slope = random.between(20, 70);
  def.gravity = random.between(5, 40);
  if (one_in(random, 5)) def.feel.acceleration = random.between(10, 100);
  return def;
}

// One character's walk, up to the last move or the first fault. A leg is a run of equal inputs.
class Walk {
 public:
  Walk(const Arena& arena, const Placement<3>& placement, World3& world, Random& random,
       Tally& tally)
      : arena_(arena), placement_(placement), world_(world), random_(random), tally_(tally) {
    rate_ = one_in(random, 2) ? one_of(random, {30.0, 60.0, 144.0}) : log_uniform(random, 10, 500);
    choose_character();
    id_ = require(world.add_character(character_.def), arena.name);
  }
  ~Walk() { world_.remove(id_); }
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;

  std::optional<Fault> play() {
    std::optional<Fault> fault;
    while (!fault && tick_ < moves_per_walk) fault = play_leg(next_leg());
    tally_.moves += tick_;
    tally_.by_arena.at(static_cast<std::size_t>(arena_.kind)) += tick_;
    tally_.by_shape.at(static_cast<std::size_t>(character_.def.shape)) += tick_;
    tally_.far_out += length(placement_.offset) > Placement<3>::furthest / 10 ? tick_ : 0;
    tally_.blocked += judge_->blocked_moves();
    tally_.deepest = std::max(tally_.deepest, judge_->deepest());
    return fault;
  }

  [[nodiscard]] std::uint64_t tick() const { return tick_; }
  [[nodiscard]] Vec3 position() const { return world_.state(id_)->position; }

  [[nodiscard]] ScenarioScript script(std::string description, const MeshSolid& mesh) const {
    return {std::move(description), rate_, {}, {}, {character_}, {{mesh}}};
  }

 private:
  void choose_character() {
    for (int tries = 0; tries < max_start_tries; ++tries) {
      const CharacterDef3 def = random_character(random_);
      const Vec3 start = arena_.starts[random_.next() % arena_.starts.size()];
      judge_.emplace(arena_.oracle,
                     UprightShape{def.shape, {def.radius, def.height / 2, def.radius}});
      if (!judge_->has_room(start)) continue;
      judge_->place(start);
      character_.def = def.scaled(placement_.scale);
      character_.def.position = placement_.to_world(start);
      return;
    }
    throw InputError(arena_.name + ": found no room for a character");
  }

  Vec3 random_heading() {
    // Along the axes and diagonals, the character meets a level's corners and seams head on.
    return forward(one_in(random_, 4) ? 45 * random_.whole(0, 7) : random_.between(0, 360));
  }

  // A very fast move, by input or by `set_velocity`. It lasts one tick, since it costs as much as
  // hundreds of ordinary moves.
  HeldInput<3> dash() {
    const double speed = one_in(random_, 4)
                             ? top_speed
                             : log_uniform(random_, dash_speed, top_speed) * placement_.scale;
    tally_.dashes += speed >= dash_speed * placement_.scale ? 1 : 0;
    tally_.at_top_speed += speed >= top_speed ? 1 : 0;
    thrown_ = one_in(random_, 2) || character_.def.feel.acceleration < unlimited;
    if (!thrown_) return {1, {.velocity = random_heading() * speed}};
    const Orders<3> orders = {.set_velocity = random_direction<3>(random_) * speed};
    return {1, {}, 0, std::make_shared<Orders<3>>(orders)};
  }

  HeldInput<3> next_leg() {
    Orders<3> orders;
    if (std::exchange(thrown_, false)) orders.set_velocity = Vec3{};
    if (placement_.to_level(position()).y < arena_.lowest)
      orders.teleport = character_.def.position;
    const bool has_orders = orders.set_velocity || orders.teleport;
    if (!has_orders && one_in(random_, 6)) return dash();

    HeldInput<3> leg;
    if (has_orders) leg.orders = std::make_shared<Orders<3>>(orders);
    // A long leg tends to end in a corner, and shows whether the character comes to rest there.
    leg.ticks = one_in(random_, 3) ? random_.whole(130, 400) : random_.whole(1, 40);
    const double speed =
        one_in(random_, 6) ? log_uniform(random_, 0.001, 1) : log_uniform(random_, 1, dash_speed);
    if (!one_in(random_, 16)) leg.input.velocity = random_heading() * (speed * placement_.scale);
    if (one_in(random_, 4)) leg.input.jump = random_.between(0, 12) * placement_.scale;
    return leg;
  }

  std::optional<Fault> play_leg(HeldInput<3> leg) {
    if (leg.orders) {
      require(carry_out(*leg.orders, world_, id_), arena_.name);
      if (leg.orders->teleport) judge_->place(placement_.to_level(*leg.orders->teleport));
    }
    judge_->steer(leg.input.velocity);
    const std::uint64_t first = tick_;
    const std::uint64_t last = std::min(first + leg.ticks, moves_per_walk);
    std::optional<Fault> fault;
    for (CharacterInput3 input = leg.input; !fault && tick_ < last; ++tick_, input.jump = 0) {
      const Result<CharacterMove3> move = world_.move(id_, input, 1 / rate_);
      if (!move) require(Status(move.error()), arena_.name);
      fault = judge_->check(placement_.to_level(move->position), move->velocity);
    }
    leg.ticks = tick_ - first;
    const double speed = length(leg.input.velocity);
    tally_.crawls += speed > 0 && speed < crawl_speed * placement_.scale ? leg.ticks : 0;
    character_.inputs.push_back(std::move(leg));
    return fault;
  }

  const Arena& arena_;
  const Placement<3>& placement_;
  World3& world_;
  Random& random_;
  Tally& tally_;
  double rate_ = 0;
  ScenarioCharacter<3> character_;  // Records the legs played so far.
  CharacterId id_;
  std::optional<ArenaJudge> judge_;
  std::uint64_t tick_ = 0;
  bool thrown_ = false;
};

}  // namespace

void Tally::add(const Tally& other) {
  moves += other.moves;
  for (std::size_t i = 0; i < by_arena.size(); ++i) by_arena[i] += other.by_arena[i];
  for (std::size_t i = 0; i < by_shape.size(); ++i) by_shape[i] += other.by_shape[i];
  for (std::size_t i = 0; i < by_scene.size(); ++i) by_scene[i] += other.by_scene[i];
  in_2d += other.in_2d;
  riding += other.riding;
  stacked += other.stacked;
  crushed += other.crushed;
  changes += other.changes;
  crawls += other.crawls;
  dashes += other.dashes;
  at_top_speed += other.at_top_speed;
  far_out += other.far_out;
  blocked += other.blocked;
  deepest = std::max(deepest, other.deepest);
}

Outcome play_in(const Arena& arena, std::uint64_t seed) {
  Random seeds(seed);
  Random random(seeds.next());
  const Placement<3> placement(random);
  MeshSolid mesh = arena.mesh;
  for (Vec3& vertex : mesh.vertices) vertex = placement.to_world(vertex);
  World3 world;
  require(world.add(require(make_mesh({mesh.vertices, mesh.triangles}), arena.name)), arena.name);

  Outcome outcome;
  for (std::uint64_t i = 0; i < walks_per_seed; ++i) {
    // Each walk has its own random stream, so a controller change that ends one walk early does not
    // alter the others.
    random = Random(seeds.next());
    Walk walk(arena, placement, world, random, outcome.tally);
    const std::optional<Fault> fault = walk.play();
    outcome.hash.add(walk.position());
    if (!fault) continue;
    const std::string what = fmt::format("Soak seed {}, walk {}, in {} at size {:.3g}: {}", seed, i,
                                         arena.name, placement.scale, name_of(*fault));
    outcome.failures.push_back(
        {seed, i, walk.tick(), *fault, walk.position(), walk.script(what, mesh)});
  }
  return outcome;
}

Outcome play_generated(ArenaKind kind, std::uint64_t seed) {
  Random random(Random(~seed).next());
  return play_in(kind == ArenaKind::soup ? make_soup(random) : make_closed(random), seed);
}

Outcome play_scenes(SceneKind kind, std::uint64_t seed) {
  static_assert(scenes_per_seed * moves_per_scene == moves_per_seed);
  Outcome outcome;
  Tally& tally = outcome.tally;
  for (SceneId id = {kind, seed}; id.walk < scenes_per_seed; ++id.walk) {
    const WalkOutcome walk = play_scene(id);
    tally.moves += walk.moves;
    tally.in_2d += id.dimensions() == 2 ? walk.moves : 0;
    tally.riding += walk.riding;
    tally.stacked += walk.stacked;
    tally.crushed += walk.crushed;
    tally.changes += walk.changes;
    outcome.hash.add(walk.position);
    if (walk.verdict) outcome.scene_failures.push_back({id, *walk.verdict});
  }
  tally.by_scene.at(static_cast<std::size_t>(kind)) = tally.moves;
  return outcome;
}

}  // namespace surefoot::app::soak
