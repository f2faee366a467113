// Bodies that fly through triggers and each other, and are changed, removed and added.
#include <array>

#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

constexpr std::size_t flock_size = 600;

template <int D>
Pose<D> flying_pose(std::uint64_t bird, int tick) {
  Dice dice(9, bird);
  const Vec<D> home = dice.point<D>(0, D == 2 ? 72 : 22);
  const Vec<D> reach = dice.point<D>(-8, 8);
  return {home + reach * to_and_fro(tick),
          bird % 4 == 0 ? Dice(bird, tick / 8).turn<D>() : Rotation<D>{}};
}

template <int D>
void add_bird(World<D>& world, std::uint64_t bird, int tick) {
  Dice dice(10, bird);
  // A stored world only names its hulls, so those that come later have none.
  const Shape<D> shape = bird % 3 == 0 && bird < flock_size ? any_convex<D>(dice) : Ball<D>{};
  const EventOptions options = {.contacts = bird % 10 == 1, .margin = 0.0625};
  world.add(shape, {flying_pose<D>(bird, tick), 1U << bird % 3, bird, bird % 10 == 0, options})
      .value();
}

}  // namespace

template <int D>
void events(Director& director) {
  World<D> world;
  for (std::size_t bird = 0; bird < flock_size; ++bird) add_bird(world, bird, 0);
  std::size_t told = 0;
  director.play(world, 32, [&](int tick) {
    std::array<BodyId, flock_size> ids;
    world.list_bodies(ids);
    for (const BodyId id : ids) {
      must(world.move_body(id, flying_pose<D>(*world.user_data(id), tick + 1), tick_seconds));
    }
    Dice dice(11, tick);
    const auto any = [&] { return ids[dice.below(flock_size)]; };
    must(world.set_layers(any(), 4));
    must(world.set_events(any(), {.contacts = true}));
    must(world.set_shape(any(), Ball<D>{{}, 1}));
    must(world.teleport_body(any(), {}));
    director.record(world.body_info(any()));
    must(world.remove(any()));
    add_bird(world, flock_size + tick, tick);

    std::array<BodyPair, 512> pairs;
    const std::size_t count = world.overlapping_pairs(pairs, {}, director.executor).value();
    director.record(count, filled(pairs, count));
    // So that some are pending when the world is stored.
    if (tick % 2 != 0) return;
    const Events news = world.collect_events();
    director.record(news.complete, std::span<const Event>(news));
    told += news.size();
  });
  expect(told > 100, "there are too few events");
}

template void events<2>(Director& director);
template void events<3>(Director& director);

}  // namespace surefoot::same_bits
