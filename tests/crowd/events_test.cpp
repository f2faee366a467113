// The trigger and contact events of units, and their rollback together with pushes and characters.
#include <map>
#include <tuple>

#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

using Seen = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t, EventKind, bool,
                        std::uint64_t, std::uint64_t>;

Seen seen(const Event& e) {
  return {e.watcher.index, e.watcher.generation, e.other.index, e.other.generation, e.kind,
          e.trigger,       e.watcher_data,       e.other_data};
}

std::vector<Seen> collect(World2& world) {
  std::vector<Seen> all;
  for (const Event& event : world.collect_events()) all.push_back(seen(event));
  EXPECT_TRUE(std::is_sorted(all.begin(), all.end()));
  return all;
}

// A plus for each enter, and a minus for each leave.
std::string signs(World2& world) {
  std::string text;
  for (const Event& event : world.collect_events())
    text += event.kind == EventKind::enter ? '+' : '-';
  return text;
}

constexpr BodyDef2 unit_trigger = {.trigger = true, .events = {.units = true}};

TEST(UnitEvents, LayersAndUserDataCanBeSet) {
  World2 world;
  const UnitId unit =
      *world.add_unit({.position = {1, 2}, .wanted_velocity = {3, 0}, .priority = 2});
  ASSERT_TRUE(world.set_layers(unit, 8));
  ASSERT_TRUE(world.set_user_data(unit, 77));
  EXPECT_FALSE(world.overlap_any(Circle{{1, 2}, 1}, {.mask = 1}));
  EXPECT_EQ(world.nearest(Circle{}, unlimited, {.mask = 8})->user_data, 77U);
  const UnitInfo info = *world.unit(unit);
  EXPECT_EQ(std::tuple(info.layers, info.user_data, info.priority, info.wanted_velocity.x),
            std::tuple(8U, 77U, 2, 3.0));
  EXPECT_FALSE(world.set_events(unit, {.contacts = true, .margin = -1}));
  ASSERT_TRUE(world.set_events(unit, {.mask = 6}));
  EXPECT_EQ(world.body_info(unit)->events.mask, 6U);
  world.remove(unit);
  EXPECT_EQ(world.set_layers(unit, 1).error().code, ErrorCode::stale_handle);
  EXPECT_EQ(world.body_info(*world.add_unit({}))->events.mask, ~0U);
}

TEST(UnitEvents, OnlyThoseWhoAskNoticeUnits) {
  World2 world;
  const BodyId deaf = *world.add(Circle{{}, 2}, {.trigger = true});
  world.add(Circle{{}, 2}, {.trigger = true, .events = {.mask = 2, .units = true}});
  const UnitId unit = *world.add_unit({.user_data = 5});
  world.step_crowd(tick);
  EXPECT_EQ(signs(world), "");
  world.set_events(deaf, {.units = true});
  EXPECT_EQ(collect(world), std::vector{seen({EventKind::enter, true, deaf, unit, 0, 5})});
  world.set_layers(unit, 3);
  EXPECT_EQ(signs(world), "+");
  world.set_events(deaf, {});
  EXPECT_EQ(signs(world), "-");
}

TEST(UnitEvents, ARemovalLeavesWithTheLastUserData) {
  for (const bool removes_unit : {false, true}) {
    World2 world;
    const BodyId trigger = *world.add(Circle{{}, 2}, unit_trigger);
    const UnitId unit = *world.add_unit({});
    EXPECT_EQ(signs(world), "+");
    world.set_user_data(unit, 6);
    world.set_user_data(trigger, 7);
    world.remove(removes_unit ? unit : trigger);
    EXPECT_EQ(collect(world), std::vector{seen({EventKind::leave, true, trigger, unit, 7, 6})});
    EXPECT_EQ(signs(world), "");
  }
}

TEST(UnitEvents, NothingFastSkipsAnythingThin) {
  World2 world;
  world.add(Segment2{{5, -99}, {5, 99}}, unit_trigger);
  std::vector<UnitId> units;
  std::string expected;
  for (int i = 0; i < 40; ++i, expected += "+-") {
    units.push_back(
        *world.add_unit({.position = {0, i * 2.0}, .wanted_velocity = {400.0 + i * 9, 0}}));
  }
  world.step_crowd(tick);
  world.remove(units[3]);
  world.step_crowd(tick);
  EXPECT_EQ(signs(world), expected);

  world.set_unit(units[0], {.position = {0, -50}});  // A teleport passes nothing.
  const BodyId bullet = *world.add(Circle{{-9, -50}, 0.01}, unit_trigger);
  const BodyId ghost = *world.add(Circle{{-9, -50}, 0.01}, {.layers = 0});
  EXPECT_EQ(signs(world), "");
  world.move_body(bullet, {{12, 0}}, tick);
  EXPECT_EQ(signs(world), "+-");
  world.remove(bullet);
  world.set_unit(units[0], {.position = {0, -50}, .blocked_by = 1});
  world.set_events(units[0], {.contacts = true});
  world.set_layers(ghost, 2);
  world.move_body(ghost, {{12, 0}}, tick);
  EXPECT_EQ(signs(world), "+-");
}

TEST(UnitEvents, ATriggerThatTravelsBehindAUnitMissesIt) {
  World2 world;
  const BodyId aura = *world.add(Circle{{}, 1}, unit_trigger);
  world.add_unit({.position = {1.5, 0}, .wanted_velocity = {60, 0}});
  for (int i = 1; i < 6; ++i) {
    if (i % 2 == 0) world.step_crowd(tick);
    world.move_body(aura, {{1.0 * i, 0}}, tick);
    if (i % 2 == 1) world.step_crowd(tick);
  }
  EXPECT_EQ(signs(world), "");
}

TEST(UnitEvents, AUnitNoticesWallsCharactersAndUnits) {
  for (int kind = 0; kind < 3; ++kind) {
    Field field;
    const UnitId unit = field.add({});
    field.world.set_events(unit, {.contacts = true});
    const BodyId other = kind == 0 ? *field.world.add(Box2{{2, -9}, {3, 9}})
                         : kind == 1
                             ? *field.world.add_character({.position = {2.4, 0}})
                             : *field.world.add_unit({.position = {2.4, 0}, .holding = true});
    std::vector<Seen> all;
    for (int i = 0; i < 45; ++i) {
      field.converge_on(1, {2.4, 0});
      for (const Seen& event : collect(field.world)) all.push_back(event);
    }
    ASSERT_FALSE(all.empty()) << kind;
    EXPECT_EQ(all[0], seen({EventKind::enter, false, unit, other})) << kind;
    EXPECT_TRUE(kind == 2 || all.size() == 1) << kind;
  }
}

TEST(UnitEvents, TrackingStopsWhileNothingIsCollected) {
  World2 world;
  world.add(Circle{{}, 2}, unit_trigger);
  const UnitId unit = *world.add_unit({{9, 0}});
  for (int i = 0; i < 5000; ++i) world.step_crowd(tick);
  world.set_unit(unit, {});
  const Events events = world.collect_events();
  EXPECT_FALSE(events.complete);
  EXPECT_EQ(events.size(), 1U);
}

// Circles alone, so that the oracle is a distance.
struct Disc {
  BodyId id;
  double radius, margin;
  std::uint32_t layers, mask;
  bool is_unit, watches;
  Vec2 from, to;
};

struct EventOracle {
  std::vector<Seen> events_of(const std::vector<Disc>& discs) {
    std::vector<Seen> expected;
    for (const Disc& a : discs) {
      for (const Disc& b : discs) {
        if (a.watches && b.is_unit && &a != &b && (a.mask & b.layers) != 0) judge(a, b, expected);
      }
    }
    return expected;
  }

  void judge(const Disc& a, const Disc& b, std::vector<Seen>& expected) {
    const double margin = a.is_unit ? std::max({a.margin, a.radius / 20, b.radius / 20}) : 0;
    const double reach = a.radius + b.radius + margin;
    bool& is_inside = inside[{a.id.index, b.id.index}];
    const bool enters = !is_inside && distance_to({a.from - b.from, a.to - b.to}, {}) <= reach;
    const bool stays = distance(a.to, b.to) <= reach + (is_inside ? margin : 0);
    if (enters) expected.push_back(seen({EventKind::enter, !a.is_unit, a.id, b.id}));
    if ((enters || is_inside) && !stays)
      expected.push_back(seen({EventKind::leave, !a.is_unit, a.id, b.id}));
    passes += enters && !stays ? 1 : 0;
    is_inside = stays;
  }

  std::map<std::pair<std::uint32_t, std::uint32_t>, bool> inside;
  std::size_t passes = 0;
};

TEST(UnitEvents, MatchAPlainOracle) {
  Random random(12);
  World2 world;
  std::vector<Disc> discs;
  for (int i = 0; i < 90; ++i) {
    const Vec2 at = random.point<2>(12);
    Disc disc = {{},
                 0.125 * (2 + random.below(4)),
                 0.1 * random.below(3),
                 1 + random.below(3),
                 1 + random.below(3),
                 i >= 20,
                 i < 50,
                 at,
                 at};
    disc.id = disc.is_unit
                  ? *world.add_unit({.position = at, .radius = disc.radius, .layers = disc.layers})
                  : *world.add(Circle{{}, disc.radius}, {.pose = {at}, .trigger = true});
    if (disc.watches) world.set_events(disc.id, {true, disc.mask, disc.margin, true});
    discs.push_back(disc);
  }
  EventOracle oracle;
  for (int now = 0; now < 150; ++now) {
    for (const Disc& disc : discs) {
      const Vec2 velocity = random.point<2>(random.chance(0.3) ? 200 : 9) - disc.to;
      disc.is_unit ? world.set_wanted_velocity(disc.id, velocity)
                   : world.move_body(disc.id, {disc.to + velocity * tick}, tick);
    }
    world.step_crowd(tick);
    for (Disc& disc : discs)
      disc.from = std::exchange(disc.to, world.body_info(disc.id)->pose.position);
    ASSERT_EQ(collect(world), oracle.events_of(discs)) << now;
  }
  EXPECT_GT(oracle.passes, 100U);
}

// One random call, of all that units have to do with the rest of a world.
void change(World2& world, std::uint64_t seed, std::vector<Seen>& events) {
  Random random(seed);
  std::vector<BodyId> units(world.unit_count()), bodies(world.body_count());
  world.list_units(units);
  world.list_bodies(bodies);
  const UnitId unit = units[random.below(units.size())];
  const BodyId body = bodies[1 + random.below(bodies.size() - 1)];
  const Vec2 at = random.point<2>(4);
  const EventOptions options = {random.chance(0.7), ~random.below(3), 0.1 * random.below(2),
                                random.chance(0.7)};
  const std::uint32_t kind = random.below(16);
  if (kind < 4) world.step_crowd(tick * (1 + kind));
  if (kind == 4) world.add_unit({.position = at, .wanted_velocity = random.point<2>(5)});
  if (kind == 5 && units.size() > 20) world.remove(unit);
  if (kind == 6) world.set_wanted_velocity(unit, random.point<2>(5));
  if (kind == 7) world.set_events(random.chance(0.5) ? unit : body, options);
  if (kind == 8) world.set_layers(unit, random.below(4));
  if (kind == 9) world.set_user_data(unit, seed);
  if (kind == 10) world.set_unit(unit, {.position = at, .wanted_velocity = -at});
  if (kind == 11) events = collect(world);
  if (kind < 12) return;
  if (world.body_info(body)->character) {
    world.move(CharacterId{body}, {at}, 0.1);
  } else {
    kind == 12 ? world.teleport_body(body, {at})
               : world.move_body(body, {at, random.turn<2>()}, tick);
  }
}

std::vector<std::byte> stored(const World2& world) {
  std::vector<std::byte> bytes(world.store({}));
  world.store(bytes);
  return bytes;
}

TEST(UnitEvents, RollBackAndLoadBetweenAnyTwoCalls) {
  const Vec2 corners[] = {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}};
  const Vec2 ell[] = {{-2, -2}, {2, -2}, {2, 2}, {1, 2}, {1, -1}, {-2, -1}};
  const Shape2 shapes[] = {*make_chain({corners, true}), *make_polygon(ell),
                           Box2{{-3, -1}, {3, 1}}};
  World2 worlds[3];
  for (World2& world : worlds) {
    for (const Shape2& shape : shapes) world.add(shape);
    world.add(Circle{{}, 1.5}, unit_trigger);
    world.add_character({.position = {4, 4}});
    world.add_character({.position = {-4, 4}, .pushable = true});
    for (int i = 0; i < 30; ++i)
      world.add_unit({.position = {i * 0.3 - 4.5, 3}, .wanted_velocity = {0, 2}});
  }
  auto& [plain, rolled, loaded] = worlds;
  std::size_t event_count = 0, crushed_count = 0;
  Snapshot2 snapshot;
  for (std::uint64_t seed = 0; seed < 1200; ++seed) {
    std::vector<Seen> events[3];
    rolled.save(snapshot);
    for (std::uint64_t other = 1; other < 4; ++other)
      change(rolled, seed + other * 5000, events[1]);
    events[1].clear();
    ASSERT_TRUE(rolled.restore(snapshot));
    ASSERT_TRUE(loaded.load(stored(loaded)));
    for (int i = 0; i < 3; ++i) change(worlds[i], seed, events[i]);
    for (int i = 1; i < 3; ++i) {
      ASSERT_EQ(events[i], events[0]) << seed;
      ASSERT_TRUE(stored(worlds[i]) == stored(plain)) << seed << " " << i;
      ASSERT_EQ(worlds[i].crushed_units({}), plain.crushed_units({}));
    }
    event_count += events[0].size();
    crushed_count += plain.crushed_units({});
  }
  EXPECT_GT(event_count, 500U);
  EXPECT_GT(crushed_count, 100U);
}

}  // namespace
}  // namespace surefoot::test
