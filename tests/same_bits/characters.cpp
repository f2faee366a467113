// Characters that walk, ride and jump, in 3D and in 2D.
#include <array>

#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

constexpr Feel soft_feel = {.acceleration = 40,
                            .air_control = 0.5,
                            .jump_cut = 0.5,
                            .coyote_time = 0.1,
                            .jump_buffer_time = 0.1,
                            .eye_smoothing_time = 0.1};

Vec3 any_velocity(Dice& dice, Vec3 /*kind*/) {
  const Vec3 heading = forward(dice.between(0, 360));
  return heading * (dice.one_in(60) ? 128 : 1 << dice.below(4));
}

Vec2 any_velocity(Dice& dice, Vec2 /*kind*/) { return dice.point<2>(-8, 8); }

// Characters of all settings, who change their minds every 16 ticks.
template <int D, std::size_t count>
struct Troupe {
  template <class Make>
  Troupe(World<D>& stage, const Make& make) : world(&stage) {
    for (std::uint32_t i = 0; i < count; ++i) {
      Dice dice(3, i);
      CharacterDef<D> def = make(dice, i);
      if (i % 4 == 1) def.feel = soft_feel;
      if (i % 16 == 2) def.feel.sine_jump_time = 0.3;
      if (i % 3 == 0) def.layers = 0;
      ids[i] = world->add_character(def).value();
    }
  }

  void move(int tick, Director& director) {
    std::array<CharacterInput<D>, count> inputs;
    for (int i = 0; i < static_cast<int>(count); ++i) {
      Dice dice(i, (tick + i) / 16);
      if (!dice.one_in(8)) inputs[i].velocity = any_velocity(dice, Vec<D>{});
      const bool begins = (tick + i) % 16 == 0;
      if (dice.one_in(4) && begins) (i % 2 == 0 ? inputs[i].jump : inputs[i].jump_height) = 2.5;
      inputs[i].jump_held = (tick + i) % 16 < 8;
      inputs[i].drop_through = dice.one_in(20) && begins;
    }
    const CharacterId one = ids[tick % count];
    Dice dice(4, tick);
    must(world->add_velocity(one, dice.point<D>(-4, 4)));
    director.record(world->set_height(one, dice.between(0.875, 1.75)));
    director.record(world->predict(one, world->state(one).value(), inputs[0], 0.05));
    director.record(world->move(one, inputs[1], 0.01));
    must(world->move(ids, inputs, tick_seconds, director.executor, moves));
    director.record(moves);
    for (const CharacterMove<D>& move : moves) touches += move.touch_count;
  }

  World<D>* world;
  std::array<CharacterId, count> ids;
  std::array<CharacterMove<D>, count> moves;
  std::uint32_t touches = 0;
};

CharacterDef3 any_walker(Dice& dice, std::uint32_t i, Vec3 corner, double spread) {
  return {.position = corner + Vec3{dice.between(2, spread), 1.5, dice.between(2, spread)},
          .radius = dice.between(0.25, 0.4375),
          .step = dice.between(0.125, 0.5),
          .slope = dice.between(30, 60),
          .shape = i % 16 < 14   ? CharacterShape3::capsule
                   : i % 16 < 15 ? CharacterShape3::box
                                 : CharacterShape3::ellipsoid};
}

}  // namespace

void walking(Director& director) {
  World3 world;
  add_scenery(world);
  Troupe<3, 80> troupe(world,
                       [](Dice& dice, std::uint32_t i) { return any_walker(dice, i, {}, 30); });
  director.play(world, 96, [&](int tick) { troupe.move(tick, director); });
  expect(troupe.touches > 500, "the walkers meet too little");
}

// A lift, a turntable, a seesaw and a pusher, a thousand kilometres out.
void platforms(Director& director) {
  constexpr Vec3 corner = {1e6, -2e3, -1e5};
  World3 world;
  add_scenery(world, corner);
  const auto pose = [&](int i, int tick) -> Pose3 {
    const double swing = to_and_fro(tick);
    const Pose3 poses[] = {{corner + Vec3{4, 1 + 2 * swing, 4}},
                           {corner + Vec3{10, 1, 4}, rotation({0, 1, 0}, 2.0 * tick)},
                           {corner + Vec3{4, 1, 10}, rotation({1, 0, 1}, 32 * swing)},
                           {corner + Vec3{8 + 4 * swing, 1, 10}, rotation({0, 0, 1}, 80)}};
    return poses[i];
  };
  std::array<BodyId, 4> decks;
  for (int i = 0; i < 4; ++i) {
    const Shape3 deck =
        i == 1 ? Shape3(Cylinder{{}, 3, 0.25}) : Box3{{-2.5, -0.25, -2.5}, {2.5, 0, 2.5}};
    decks[i] = world.add(deck, {.pose = pose(i, 0), .events = {.contacts = true}}).value();
  }
  Troupe<3, 40> troupe(
      world, [&](Dice& dice, std::uint32_t i) { return any_walker(dice, i, corner, 12); });
  int rides = 0;
  director.play(world, 96, [&](int tick) {
    for (int i = 0; i < 4; ++i) must(world.move_body(decks[i], pose(i, tick + 1), tick_seconds));
    troupe.move(tick, director);
    director.record(std::span<const Event>(world.collect_events()));
    for (const CharacterMove3& move : troupe.moves) {
      for (const BodyId deck : decks) rides += move.ground.body == deck ? 1 : 0;
    }
  });
  expect(rides > 100, "the platforms carry too little");
}

// Half are seen from above, and half from the side. The tiles change under them.
void movers_2d(Director& director) {
  World2 world;
  const BodyId map = add_scenery(world);
  const BodyId raft = world.add(Box2{{-2, 0}, {2, 0.25}}, {.pose = {{8, 18}}}).value();
  Troupe<2, 80> troupe(world, [](Dice& dice, std::uint32_t i) {
    return CharacterDef2{.position = dice.point<2>(2, 30),
                         .shape = static_cast<CharacterShape2>(dice.below(3)),
                         .gravity = i % 2 * 40.0,
                         .nudge = dice.one_in(2) ? 0.25 : 0};
  });
  director.play(world, 96, [&](int tick) {
    Dice dice(5, tick);
    const Cell cell = world.cell_at(map, dice.point<2>(2, 30)).value();
    must(world.set_tile(map, cell, static_cast<Tile>(dice.below(5))));
    must(world.move_body(raft, {{8 + 4 * to_and_fro(tick), 18}, rotation(tick * 0.5)},
                         tick_seconds));
    troupe.move(tick, director);
  });
  expect(troupe.touches > 500, "the movers meet too little");
}

}  // namespace surefoot::same_bits
