// Every question that a world or a pair of shapes can be asked, singly and in batches.
#include <array>

#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

// More than one job holds.
constexpr std::size_t batch_size = 70;

template <int D>
struct Questions {
  explicit Questions(Dice& dice) {
    for (std::size_t i = 0; i < batch_size; ++i) {
      points[i] = dice.point<D>(0, 32);
      if constexpr (D == 3) points[i].y = dice.between(0, 3);
      ways[i] = dice.point<D>(-3, 3);
      // Along an axis and on the grid, zeros of either sign and ties come up.
      if (i % 4 == 0) ways[i][dice.below(D)] = 0;
      if (i % 8 == 0) points[i].x = dice.below(32);
      poses[i] = {points[i], i % 2 == 0 ? Rotation<D>{} : dice.turn<D>()};
      rays[i] = {points[i], ways[i], i % 3 == 0 ? 10 : unlimited};
      shapes[i] = any_convex<D>(dice).placed(poses[i]);
    }
  }

  std::array<Vec<D>, batch_size> points, ways;
  std::array<Pose<D>, batch_size> poses;
  std::array<Ray<D>, batch_size> rays;
  std::array<Shape<D>, batch_size> shapes;
};

// A batch asks the single call of each element.
template <int D>
void ask_for_firsts(const World<D>& world, const Questions<D>& q, const Filter& filter,
                    Record& record, const Executor& executor) {
  std::array<Found<Hit<D>>, batch_size> hits;
  must(world.cast_ray(q.rays, hits, filter, executor));
  record(hits);
  must(world.sweep(q.shapes, q.ways, hits, filter, executor));
  record(hits);
  must(world.nearest(q.shapes, hits, 3, filter, executor));
  record(hits);
  must(world.floor_under(q.points, hits, filter, default_down<D>, executor));
  record(hits);
  std::array<Found<Vec<D>>, batch_size> places;
  must(world.place_on_ground(Ball<D>{}, q.poses, places, filter, default_down<D>, executor));
  record(places);

  auto answers = []<std::size_t... i>(std::index_sequence<i...>) {
    return std::array{Answer(i == batch_size)...};
  }(std::make_index_sequence<batch_size>());
  must(world.cast_ray_any(q.rays, answers, filter, executor));
  record(answers);
  must(world.sweep_any(q.shapes, q.ways, answers, filter, executor));
  record(answers);
  must(world.overlap_any(q.shapes, answers, filter, executor));
  record(answers);
}

template <int D>
void ask_for_lists(const World<D>& world, const Questions<D>& q, const Filter& filter, HitsPer per,
                   Record& record, const Executor& executor) {
  constexpr std::size_t share = 4;
  std::array<Hit<D>, batch_size * share> hits;
  std::array<std::size_t, batch_size> counts = {};
  const auto note = [&](const Status& status) {
    must(status);
    for (std::size_t i = 0; i < batch_size; ++i) {
      record(counts[i], std::span(hits).subspan(i * share, counts[i] < share ? counts[i] : share));
    }
  };
  note(world.cast_ray_all(q.rays, hits, counts, filter, per, executor));
  note(world.sweep_all(q.shapes, q.ways, hits, counts, filter, per, executor));
  note(world.overlap_all(q.shapes, hits, counts, filter, per, executor));

  std::array<BodyPair, 256> pairs;
  std::size_t count = world.overlapping_pairs(pairs, filter, executor).value();
  record(count, filled(pairs, count));
  count = world.overlapping_pairs_between({.mask = 1}, {.mask = 6}, pairs, executor).value();
  record(count, filled(pairs, count));
}

template <int D>
void ask_shapes(const Shape<D>& a, const Shape<D>& b, const Ray<D>& ray, Record& record) {
  record(overlap(a, b), relate(a, b, 0.0), relate(ray.origin, b), closest_points(a, b),
         penetration(b, a), sweep(a, ray.direction, b), cast_ray(ray, b), a.bounds());
}

// Lines come in no fixed order, so their hashes are summed.
template <int D>
void ask_for_a_drawing(const World<D>& world, const Box<D>& region, Record& record) {
  std::uint64_t sum = 0;
  const auto line = [&sum](Vec<D> a, Vec<D> b, const DrawStyle& style) {
    Record one;
    one(a, b, style.body);
    sum += one.hash();
  };
  must(world.draw({.line = line, .region = region}));
  record(sum);
}

}  // namespace

template <int D>
int ask_everything(const World<D>& world, Dice dice, Record& record, const Executor& executor) {
  const Questions<D> q(dice);
  Filter filter;
  if (dice.one_in(3)) filter.mask = 3;
  if (dice.one_in(3)) filter.accept = [](BodyId, std::uint64_t data) { return data % 5 != 1; };
  ask_for_firsts(world, q, filter, record, executor);
  ask_for_lists(world, q, filter, dice.one_in(2) ? HitsPer::body : HitsPer::piece, record,
                executor);
  ask_for_a_drawing(world, Box<D>::from_center(q.points[0], dice.point<D>(2, 6)), record);

  int hits = 0;
  for (std::size_t i = 0; i < batch_size; ++i) {
    const Pose<D> beside = {q.points[i] + dice.point<D>(-1, 1), dice.turn<D>()};
    ask_shapes(q.shapes[i], any_convex<D>(dice).placed(beside), q.rays[i], record);
    record(world.floor_height(q.points[i]));
    const Found<Hit<D>> hit = world.cast_ray(q.rays[i]);
    if (!hit) continue;
    const BodyInfo<D> body = world.body_info(hit->body).value();
    if (++hits % 4 == 0) ask_shapes(q.shapes[i], body.shape.placed(body.pose), q.rays[i], record);
  }
  record(world.bounds());
  return hits;
}

template <int D>
void queries(Director& director) {
  World<D> world;
  add_scenery(world);
  int hits = 0;
  director.play(world, 32, [&](int tick) {
    if (tick % 4 == 0)
      hits += ask_everything(world, Dice(8, tick), director.record, director.executor);
  });
  expect(hits > 100, "the rays hit too little");
}

template int ask_everything(const World<2>&, Dice, Record&, const Executor&);
template int ask_everything(const World<3>&, Dice, Record&, const Executor&);
template void queries<2>(Director& director);
template void queries<3>(Director& director);

}  // namespace surefoot::same_bits
