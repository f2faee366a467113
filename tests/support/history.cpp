#include "support/history.hpp"

#include <cstring>

#include "support/in_plane.hpp"

namespace surefoot::test {
namespace {

constexpr double dt = 1.0 / 30;
constexpr std::size_t most_bodies = 24;

void note(Seen& seen, std::uint64_t number) { seen.push_back(number); }
void note(Seen& seen, BodyId id) { seen.insert(seen.end(), {id.index, id.generation}); }

template <int D>
void note(Seen& seen, Vec<D> v) {
  seen.resize(seen.size() + D);
  std::memcpy(&seen[seen.size() - D], &v, sizeof v);
}

template <int D>
void note(Seen& seen, const CharacterState<D>& state) {
  for (const Vec<D> v :
       {state.position, state.velocity, state.ground.point, state.memory.knockback}) {
    note(seen, v);
  }
  note(seen, state.ground.body);
  seen.insert(seen.end(),
              {state.grounded, state.stuck, state.crushed, state.memory.reference.index});
}

template <int D>
std::vector<BodyId> bodies_of(const World<D>& world) {
  std::vector<BodyId> ids(world.body_count());
  world.list_bodies(ids);
  return ids;
}

std::vector<UnitId> units_of(const World2& world) {
  std::vector<UnitId> ids(world.unit_count());
  world.list_units(ids);
  return ids;
}

// Calls that do not suit the body that they are given are rejected, which is noted too.
template <int D>
class Turn {
 public:
  Turn(History<D>& history, std::uint64_t seed)
      : world_(history.world), props_(history.props), random_(seed), ids_(bodies_of(world_)) {}

  Seen play() {
    const std::uint32_t kind = random_.below(D == 2 ? 16 : 11);
    if (kind < 2) add();
    if (kind == 2) change_body();
    if (kind == 3) change_character();
    if (kind == 4 || kind == 5) move_bodies();
    if (kind >= 6 && kind < 10) move_characters();
    if (kind == 10) collect();
    if constexpr (D == 2) {
      if (kind == 11) edit_tiles();
      if (kind == 12) change_units();
      if (kind > 12) check(world_.step_crowd(random_.chance(0.8) ? dt : 0.3));
    }
    return seen_;
  }

 private:
  // The ground is seldom picked.
  BodyId any_body() {
    if (ids_.empty()) return {};
    const std::uint32_t place = random_.below(ids_.size());
    return ids_[place == 0 && random_.chance(0.8) ? ids_.size() - 1 : place];
  }
  Vec<D> any_point() {
    Vec<D> point = random_.point<D>(5);
    if (D == 3) point.y = point.y / 4 - 0.5;
    return point;
  }
  Pose<D> any_pose() {
    return {any_point(), random_.chance(0.3) ? random_.turn<D>() : Rotation<D>{}};
  }
  const Shape<D>& any_prop() { return props_[1 + random_.below(props_.size() - 1)]; }
  EventOptions any_events() {
    return {random_.chance(0.3), (1 + random_.below(3)) | character_layer, 0.05};
  }
  void check(const Status& status) { note(seen_, static_cast<std::uint64_t>(status.error().code)); }

  CharacterDef<D> any_character() {
    CharacterDef<D> def = {.position = any_point()};
    def.shape = static_cast<decltype(def.shape)>(random_.chance(0.7) ? 0 : random_.below(3));
    def.gravity = D == 3 || random_.chance(0.6) ? 20 : 0;
    def.feel = {.acceleration = random_.chance(0.5) ? unlimited : 40, .jump_cut = 0.5};
    if (random_.chance(0.3)) def.feel = {40, 0.5, 1, 0.3, 0.1, 0.1, 0.1};
    def.layers = random_.chance(0.8) ? character_layer : 0;
    def.user_data = random_.below(1000);
    return def;
  }

  void add() {
    if (ids_.size() >= most_bodies) return check(world_.remove(any_body()));
    if (random_.chance(0.4)) return note(seen_, world_.add_character(any_character()).value());
    const BodyDef<D> def = {any_pose(), random_.below(4), random_.below(1000), random_.chance(0.3),
                            any_events()};
    note(seen_, world_.add(any_prop(), def).value());
  }

  void change_body() {
    const BodyId id = any_body();
    const std::uint32_t kind = random_.below(7);
    if (kind < 2) check(world_.remove(id));
    if (kind == 2) check(world_.set_shape(id, any_prop()));
    if (kind == 3) check(world_.set_layers(id, random_.below(4)));
    if (kind == 4) check(world_.set_user_data(id, random_.below(1000)));
    if (kind == 5) check(world_.set_events(id, any_events()));
    if (kind == 6) check(world_.teleport_body(id, any_pose()));
  }

  void change_character() {
    const CharacterId id = {any_body()};
    const std::uint32_t kind = random_.below(4);
    if (kind == 0) check(world_.teleport(id, any_point()));
    if (kind == 1) check(world_.add_velocity(id, random_.point<D>(5)));
    if (kind == 2) check(world_.set_settings(id, any_character()));
    if (kind == 3) check(world_.set_height(id, random_.between(0.8, 2)));
  }

  // Now and then it makes more moves than the log of changes holds, or than events follow.
  void move_bodies() {
    const std::uint32_t moves = random_.chance(0.01) ? 5000 : random_.chance(0.03) ? 300 : 2;
    const BodyId restless = any_body();
    for (std::uint32_t i = 0; i < moves && !ids_.empty(); ++i) {
      const BodyId id = moves > 2 ? restless : any_body();
      Pose<D> pose = moves > 2 ? Pose<D>{in_plane<D>(100, 100)} : world_.body_info(id)->pose;
      if (id.index == 0 && moves > 2) return;
      if (moves > 2 || random_.chance(0.8)) pose.position += random_.point<D>(0.5);
      if (moves == 2 && random_.chance(0.1)) pose.rotation = random_.turn<D>();
      check(world_.move_body(id, pose, dt));
    }
    if (moves > 2) check(world_.teleport_body(restless, any_pose()));
  }

  // A third of them stand still, and so come to rest.
  void move_characters() {
    for (const BodyId id : ids_) {
      CharacterInput<D> input;
      if (id.index % 3 != 0) {
        input = {Random(id.index + random_.below(2)).point<D>(4), random_.chance(0.05) ? 6.0 : 0};
      }
      for (std::uint32_t left = 1 + random_.below(3); left > 0; --left) {
        if (const auto move = world_.move({id}, input, dt)) note(seen_, *move);
      }
    }
  }

  void collect() {
    const Events events = world_.collect_events();
    note(seen_, events.complete);
    for (const Event& event : events) {
      note(seen_, event.watcher);
      note(seen_, event.other);
      seen_.insert(seen_.end(), {event.kind == EventKind::enter, event.trigger, event.watcher_data,
                                 event.other_data});
    }
  }

  void edit_tiles() {
    for (int i = 0; i < 12 && !ids_.empty(); ++i) {
      const BodyId id = random_.chance(0.3) ? ids_[0] : any_body();
      const std::uint32_t side = id.index == 0 ? 21 : 3;
      const Cell cell = {static_cast<int>(random_.below(side)),
                         static_cast<int>(random_.below(side))};
      check(
          world_.set_tile(id, cell, static_cast<Tile>(random_.chance(0.5) ? 0 : random_.below(9))));
    }
  }

  void change_units() {
    const std::vector<UnitId> units = units_of(world_);
    for (std::uint32_t left = random_.chance(0.3) ? 45 : 5; left > 0; --left) {
      const UnitDef def = {.position = any_point(),
                           .radius = random_.chance(0.8) ? 0.2 : 0.5,
                           .wanted_velocity = random_.point<2>(2),
                           .priority = static_cast<std::uint8_t>(random_.below(3)),
                           .holding = random_.chance(0.1),
                           .blocked_by = 1 + random_.below(3),
                           .user_data = random_.below(1000)};
      const std::uint32_t kind = units.empty() ? 0 : random_.below(5);
      const UnitId id = units.empty() ? UnitId{} : units[random_.below(units.size())];
      if (kind < 2 && world_.unit_count() < 120) note(seen_, world_.add_unit(def).value());
      if (kind == 2) check(world_.remove(id));
      if (kind == 3) check(world_.set_unit(id, def));
      if (kind == 4) check(world_.set_wanted_velocity(id, def.wanted_velocity));
    }
  }

  WorldOf<D>& world_;
  const std::vector<Shape<D>>& props_;
  Random random_;
  std::vector<BodyId> ids_;
  Seen seen_;
};

void note_tiles_and_units(Seen& seen, const World2& world) {
  for (const BodyId id : bodies_of(world)) {
    const Shape2 shape = world.body_info(id)->shape;
    if (const auto grid = tile_grid_of(shape)) {
      seen.insert(seen.end(), grid->tiles.begin(), grid->tiles.end());
    }
  }
  for (const UnitId id : units_of(world)) {
    const UnitInfo unit = world.unit(id).value();
    note(seen, id);
    for (const Vec2 v : {unit.position, unit.velocity, unit.wanted_velocity}) note(seen, v);
    seen.insert(seen.end(), {unit.priority, unit.holding, unit.blocked_by, unit.user_data});
  }
}

}  // namespace

template <int D>
History<D>::History(std::vector<Shape<D>> shapes) : props(std::move(shapes)) {
  world.add(props[0]).value();
}

template <int D>
Seen History<D>::play(std::uint64_t seed) {
  return Turn<D>(*this, seed).play();
}

template <int D>
Seen History<D>::look(std::uint64_t seed) const {
  Seen seen;
  for (const BodyId id : bodies_of(world)) {
    const BodyInfo<D> info = world.body_info(id).value();
    note(seen, id);
    for (const Vec<D> v : {info.pose.position, info.velocity, info.shape.bounds().max})
      note(seen, v);
    seen.insert(seen.end(), {info.layers, info.user_data, info.trigger, info.events.mask});
    if (info.character) note(seen, world.state({id}).value());
  }
  if constexpr (D == 2) note_tiles_and_units(seen, world);
  Random random(seed);
  const Filter all = {.triggers = true};
  const Ray<D> ray = {random.point<D>(5), random.direction<D>()};
  const Ball<D> ball = {random.point<D>(5), 1};
  Hit<D> hits[8];
  for (const bool is_ray : {true, false}) {
    note(seen, *(is_ray ? world.cast_ray_all(ray, hits, all) : world.overlap_all(ball, hits, all)));
    for (const Hit<D>& hit : hits) note(seen, hit.point);
  }
  if (const auto near = world.nearest(ball)) note(seen, near->body);
  note(seen, *world.overlapping_pairs({}));
  return seen;
}

template class History<2>;
template class History<3>;

}  // namespace surefoot::test
