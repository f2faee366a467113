// Numbers that are denormal, have denormal squares, or decay until they are: where flush-to-zero
// and denormals-are-zero would show. This file only copies them, and never computes with them.
#include <array>

#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

constexpr std::size_t tiny_batch = 130;

// For doubles, and then for floats.
double any_tiny(Dice& dice) {
  constexpr double tiny[] = {0x1p-1074, 0x1.8p-1050, 0x1.4p-1023, 0x1.3p-1022, 0x1.7p-520,
                             0x1p-149,  0x1.9p-135,  0x1.1p-126,  0x1.5p-66};
  return tiny[dice.below(std::size(tiny))];
}

template <int D>
Vec<D> tiny_vector(Dice& dice) {
  Vec<D> v;
  const double same = any_tiny(dice);
  for (int axis = 0; axis < D; ++axis) v[axis] = dice.one_in(4) ? any_tiny(dice) : same;
  return v;
}

template <int D>
void compute_with_tiny_numbers(Dice& dice, Record& record) {
  const Vec<D> v = tiny_vector<D>(dice);
  const double s = any_tiny(dice);
  const Rotation<D> turn = dice.turn<D>();
  record(length(v), normalized(v), distance(v, {}), turn * v, forward(s), wrap_degrees(s),
         rotation(s) * rotation(s), rotation({s, s, 0}, 30), Box<D>::from_center(v, v),
         Box<D>::from_corner(v, v), CharacterDef<D>{}.scaled(s).gravity);
  const Shape<D> speck = Ball<D>{v, s};
  const Shape<D> crumb = Box<D>{{}, v};
  record(crumb.scaled(dice.point<D>(1, 2)).bounds());
  record(speck.bounds(), crumb.placed({v, turn}).bounds(), relate(v, crumb, 0.0),
         relate(speck, crumb, 0.0), closest_points(speck, crumb), penetration(speck, crumb),
         cast_ray(Ray<D>{{}, v}, Ball<D>{dice.point<D>(1, 2), 1}), sweep(speck, v, crumb),
         Shape<D>(Box<D>{v, {}}).error().code);
  std::array<Vec<D>, 5> points;
  for (Vec<D>& point : points) point = dice.one_in(2) ? tiny_vector<D>(dice) : dice.point<D>(0, 1);
  if (const auto hull = make_hull(points)) record(hull->bounds());
}

template <int D>
void ask_tiny_questions(const World<D>& world, Dice& dice, Director& director) {
  std::array<Ray<D>, tiny_batch> rays;
  std::array<Shape<D>, tiny_batch> shapes;
  std::array<Vec<D>, tiny_batch> ways;
  for (std::size_t i = 0; i < tiny_batch; ++i) {
    ways[i] = tiny_vector<D>(dice);
    rays[i] = {i % 2 == 0 ? dice.point<D>(0, 3) : tiny_vector<D>(dice), ways[i]};
    shapes[i] = Ball<D>{rays[i].origin, any_tiny(dice)};
  }
  std::array<Found<Hit<D>>, tiny_batch> hits;
  must(world.cast_ray(rays, hits, {}, director.executor));
  director.record(hits);
  must(world.sweep(shapes, ways, hits, {}, director.executor));
  director.record(hits);
  must(world.nearest(shapes, hits, 2, {}, director.executor));
  director.record(hits);
  for (std::size_t i = 0; i < 8; ++i) {
    std::array<Hit<D>, 4> list;
    const std::size_t count = world.cast_ray_all(rays[i], list).value();
    director.record(filled(list, count), world.cast_ray(rays[i]), world.cast_ray_any(rays[i]),
                    world.sweep(shapes[i], ways[i]), world.nearest(shapes[i]),
                    world.floor_under(rays[i].origin, {}, ways[i]));
  }
}

}  // namespace

template <int D>
void denormals(Director& director) {
  World<D> world;
  add_scenery(world);
  const BodyId mote = world.add(Ball<D>{{}, 0.125}).value();
  std::array<CharacterId, 70> ids;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Dice dice(12, i);
    CharacterDef<D> def = {.position = dice.point<D>(2, 12), .layers = 0};
    def.gravity = i % 2 == 0 ? any_tiny(dice) : 20;
    def.feel = {.acceleration = i % 3 == 0 ? 0x1p-1030 : unlimited, .eye_smoothing_time = 0.02};
    ids[i] = world.add_character(def).value();
    // The eye's offset decays from just above the denormals.
    CharacterState<D> state = world.state(ids[i]).value();
    state.eye_offset = 0x1p-1015;
    must(world.set_state(ids[i], state));
  }
  director.play(world, 32, [&](int tick) {
    Dice dice(13, tick);
    const Pose<D> pose = {tiny_vector<D>(dice)};
    must(world.move_body(mote, pose, tick_seconds));
    std::array<CharacterInput<D>, ids.size()> inputs;
    for (CharacterInput<D>& input : inputs) {
      input = {dice.one_in(2) ? tiny_vector<D>(dice) : dice.point<D>(-1, 1),
               dice.one_in(8) ? any_tiny(dice) : 0};
    }
    must(world.add_velocity(ids[tick], tiny_vector<D>(dice)));
    must(world.set_velocity(ids[tick + 1], tiny_vector<D>(dice)));
    std::array<CharacterMove<D>, ids.size()> moves;
    must(world.move(ids, inputs, tick % 4 == 3 ? any_tiny(dice) : tick_seconds, director.executor,
                    moves));
    director.record(moves, world.body_info(mote), world.move(ids[0], inputs[1], tick_seconds));
    compute_with_tiny_numbers<D>(dice, director.record);
    if (tick % 8 == 0) ask_tiny_questions(world, dice, director);
  });
}

template void denormals<2>(Director& director);
template void denormals<3>(Director& director);

// The crowd computes in floats, whose denormals begin at 1e-38.
void denormal_horde(Director& director) {
  constexpr std::size_t count = 2500;
  World2 world;
  std::array<UnitId, count> units;
  Dice setting(14);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 place = i < 4 ? tiny_vector<2>(setting) : setting.point<2>(0, 128);
    units[i] = world.add_unit({place, 0.375, tiny_vector<2>(setting)}).value();
  }
  FlowField field = make_flow_field(world, {{{0, 0}, {128, 128}}, 4}).value();
  must(field.set_goal(tiny_vector<2>(setting)));
  std::array<Vec2, count> positions, velocities;
  director.play(world, 32, [&](int tick) {
    Dice dice(15, tick);
    field.update(world);
    must(world.step_crowd(tick_seconds, director.executor));
    must(world.unit_positions(units, positions));
    must(world.unit_velocities(units, velocities));
    director.record(positions, velocities, world.unit(units[tick]),
                    field.direction(tiny_vector<2>(dice)));
    must(field.velocities(positions, any_tiny(dice), velocities, director.executor));
    must(world.set_wanted_velocities(units, velocities));
    must(world.set_wanted_velocity(units[tick], tiny_vector<2>(dice)));
    director.record(velocities);
  });
}

}  // namespace surefoot::same_bits
