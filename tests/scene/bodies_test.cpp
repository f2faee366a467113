// Handles, errors, batches, threads and memory.
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include <surefoot/world2.hpp>

#include "scene/random_world.hpp"
#include "support/counted_memory.hpp"

namespace surefoot::test {
namespace {

TEST(Bodies, AStaleHandleNeverNamesAnotherBody) {
  OpenWorld<2> world;
  const BodyId first = *world.add(Circle{});
  ASSERT_TRUE(world.remove(first));
  const BodyId second = *world.add(Circle{});
  EXPECT_EQ(second.index, first.index);
  for (const BodyId stale : {first, BodyId{}, BodyId{7, 1}}) {
    EXPECT_FALSE(world.contains(stale));
    for (const Error error :
         {world.remove(stale).error(), world.move_body(stale, {}, 1).error(),
          world.teleport_body(stale, {}).error(), world.set_shape(stale, Circle{}).error(),
          world.set_layers(stale, 1).error(), world.set_user_data(stale, 1).error(),
          world.set_events(stale, {}).error(), world.body_info(stale).error(),
          world.user_data(stale).error()}) {
      EXPECT_EQ(error.code, ErrorCode::stale_handle);
    }
  }

  ASSERT_TRUE(world.remove(second));
  world.bodies().set_next_generation(0xffffffff);
  const BodyId last = *world.add(Circle{});
  ASSERT_TRUE(world.remove(last));
  EXPECT_NE(world.add(Circle{})->index, last.index);
}

TEST(Bodies, BadNumbersAreRejectedAndChangeNothing) {
  Scene<3> world;
  const BodyId body = *world.add(cube<3>(1), {.pose = {{1, 2, 3}}});
  const Sphere bad = {{}, -1};
  const Vec3 nowhere = {0, NAN, 0};
  Hit3 hits[1];
  for (const Error error : {world.add(bad).error(),
                            world.add(Shape3()).error(),
                            world.add(Sphere{}, {.pose = {{2e12, 0, 0}}}).error(),
                            world.add(Sphere{}, {.events = {.margin = -1}}).error(),
                            world.move_body(body, {nowhere}, 1).error(),
                            world.move_body(body, {}, -1).error(),
                            world.move_body(body, {}, NAN).error(),
                            world.teleport_body(body, {{}, {0, 0, 0, 0}}).error(),
                            world.set_shape(body, bad).error(),
                            world.set_events(body, {.margin = NAN}).error(),
                            world.cast_ray({nowhere, {}}).error(),
                            world.cast_ray_any({{}, nowhere}).error(),
                            world.cast_ray_all({{}, {}, -1}, hits).error(),
                            world.sweep(bad, {}).error(),
                            world.sweep_any(Sphere{}, nowhere).error(),
                            world.sweep_all(bad, {}, hits).error(),
                            world.overlap_any(bad).error(),
                            world.overlap_all(bad, hits).error(),
                            world.nearest(Sphere{}, NAN).error(),
                            world.floor_height(nowhere).error(),
                            world.floor_under(Vec3{}, {}, {}).error(),
                            world.place_on_ground(Sphere{}, {nowhere}).error(),
                            world.draw({.region = Box3{nowhere, {}}}).error()}) {
    EXPECT_EQ(error.code, ErrorCode::invalid_argument) << error.message;
  }
  EXPECT_EQ(world.body_count(), 1U);
  EXPECT_EQ(world.bounds()->max, (Vec3{1.5, 2.5, 3.5}));
}

TEST(Bodies, ReadBackAsTheyWereSet) {
  World2 world;
  EXPECT_FALSE(world.bounds());
  const BodyId body = *world.add(cube<2>(2), {.layers = 6, .user_data = 42});
  ASSERT_TRUE(world.move_body(body, {{1, 2}}, 0.5));
  const BodyInfo<2> info = *world.body_info(body);
  EXPECT_EQ(info.pose.position, (Vec2{1, 2}));
  EXPECT_EQ(info.velocity, (Vec2{2, 4}));
  EXPECT_EQ(info.shape.bounds().max, (Vec2{1, 1}));
  EXPECT_TRUE(info.layers == 6 && info.user_data == 42 && *world.user_data(body) == 42);
  ASSERT_TRUE(world.teleport_body(body, {{9, 9}}));
  EXPECT_EQ(world.body_info(body)->velocity, Vec2{});
  BodyId list[2];
  EXPECT_EQ(world.list_bodies(list), 1U);
  EXPECT_EQ(list[0], body);
}

TEST(Bodies, CallsThatAreNotForCharactersNameTheOneThatIs) {
  OpenWorld<3> world;
  const BodyId hero = *world.bodies().add_character(Sphere{}, {});
  const auto names = [](const Status& status, std::string_view call) {
    return std::string_view(status.error().message).find(call) != std::string_view::npos;
  };
  EXPECT_TRUE(names(world.move_body(hero, {}, 1), "`move`"));
  EXPECT_TRUE(names(world.teleport_body(hero, {}), "`teleport`"));
  EXPECT_TRUE(names(world.set_shape(hero, Sphere{}), "`set_settings`"));
  EXPECT_TRUE(names(world.set_layers(hero, 2), "`set_settings`"));
  EXPECT_TRUE(world.remove(hero));
}

TEST(Bodies, AWorldThatWasMovedFromIsEmptyAndUsable) {
  std::vector<World2> worlds(2);
  const BodyId body = *worlds[0].add(Circle{});
  worlds[1] = std::move(worlds[0]);
  EXPECT_TRUE(worlds[1].contains(body));
  EXPECT_FALSE(worlds[0].overlap_any(Circle{}));
  EXPECT_TRUE(worlds[0].collect_events().empty());
  EXPECT_TRUE(worlds[0].add(Circle{}));
}

TEST(Bodies, ASolidIsFoundAnywhereAlongItsTurn) {
  Random random(3);
  OpenWorld<3> world;
  ASSERT_TRUE(world.add(Sphere{{100, 0, 0}}));
  const Vec3 tip = {5, 0, 0};
  const BodyId arm = *world.add(Sphere{tip, 0.01});
  for (int turn = 0; turn < 500; ++turn) {
    const Pose3 from = world.body_info(arm)->pose;
    const Pose3 to = {random.point<3>(1),
                      rotation(random.direction<3>(), random.between(0, 180)) * from.rotation};
    ASSERT_TRUE(world.move_body(arm, to, 1));
    const Pose3 between = detail::interpolate(from, to, random.between(0, 1));
    const Vec3 at = between.position + between.rotation * tip;
    EXPECT_FALSE(world.bodies().visit_solids({at, at}, ~0U, [](auto&) { return false; }));
  }
}

TEST(Bodies, TiesGoToTheLowerIndex) {
  Scene<3> world;
  for (int i = 0; i < 100; ++i) ASSERT_TRUE(world.add(cube<3>(1)));
  ASSERT_TRUE(world.remove({0, 1}));
  EXPECT_EQ(world.cast_ray({{5, 0, 0}, {-1, 0, 0}})->body.index, 1U);
  EXPECT_EQ(world.sweep(Sphere{{5, 0, 0}}, {-9, 0, 0})->body.index, 1U);
  EXPECT_EQ(world.nearest(Sphere{{5, 0, 0}})->body.index, 1U);
}

TEST(Batches, EqualSingleCallsOnAnyNumberOfThreads) {
  RandomWorld<3> scene(1, 1);
  const Scene<3>& world = scene.world;
  constexpr std::size_t count = 300;
  constexpr std::size_t share = 3;
  std::vector<Ray3> rays;
  std::vector<Shape3> shapes;
  std::vector<Vec3> points;
  std::vector<Pose3> poses;
  for (std::size_t i = 0; i < count; ++i) {
    rays.push_back({scene.point(), scene.point()});
    poses.push_back(scene.pose());
    shapes.push_back(scene.convex().placed(scene.pose()));
    points.push_back(scene.point());
  }
  for (const unsigned threads : {1, 2, 7}) {
    const ThreadPool pool(threads);
    std::vector<Found<Hit3>> found(count);
    std::vector<Answer> answers(count, false);
    std::vector<Hit3> hits(count * share);
    std::vector<std::size_t> counts(count);
    const auto expect_hits = [&](const Status& status, const auto& single) {
      ASSERT_TRUE(status);
      for (std::size_t i = 0; i < count; ++i) EXPECT_TRUE(same(found[i], single(i)));
    };
    const auto expect_answers = [&](const Status& status, const auto& single) {
      ASSERT_TRUE(status);
      for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(!answers[i], !single(i));
    };
    const auto expect_lists = [&](const Status& status, const auto& single) {
      ASSERT_TRUE(status);
      for (std::size_t i = 0; i < count; ++i) {
        Hit3 list[share];
        ASSERT_EQ(counts[i], *single(i, list));
        for (std::size_t k = 0; k < std::min(share, counts[i]); ++k) {
          EXPECT_TRUE(same(hits[i * share + k], list[k]));
        }
      }
    };
    const auto by_ray = [&](std::size_t i) { return world.cast_ray(rays[i]); };
    const auto by_sweep = [&](std::size_t i) { return world.sweep(shapes[i], points[i]); };
    expect_hits(world.cast_ray(rays, found, {}, pool), by_ray);
    expect_hits(world.sweep(shapes, points, found, {}, pool), by_sweep);
    expect_hits(world.nearest(shapes, found, 1, {}, pool),
                [&](std::size_t i) { return world.nearest(shapes[i], 1); });
    expect_hits(world.floor_under(points, found, {}, default_down<3>, pool),
                [&](std::size_t i) { return world.floor_under(points[i]); });
    expect_answers(world.cast_ray_any(rays, answers, {}, pool), by_ray);
    expect_answers(world.sweep_any(shapes, points, answers, {}, pool), by_sweep);
    expect_answers(world.overlap_any(shapes, answers, {}, pool),
                   [&](std::size_t i) { return world.overlap_any(shapes[i]); });
    expect_lists(world.cast_ray_all(rays, hits, counts, {}, HitsPer::body, pool),
                 [&](std::size_t i, auto& list) { return world.cast_ray_all(rays[i], list); });
    expect_lists(
        world.sweep_all(shapes, points, hits, counts, {}, HitsPer::body, pool),
        [&](std::size_t i, auto& list) { return world.sweep_all(shapes[i], points[i], list); });
    expect_lists(world.overlap_all(shapes, hits, counts, {}, HitsPer::body, pool),
                 [&](std::size_t i, auto& list) { return world.overlap_all(shapes[i], list); });
    std::vector<Found<Vec3>> rests(count);
    ASSERT_TRUE(world.place_on_ground(Sphere{}, poses, rests, {}, default_down<3>, pool));
    for (std::size_t i = 0; i < count; ++i) {
      const Found<Vec3> rest = world.place_on_ground(Sphere{}, poses[i]);
      EXPECT_EQ(rests[i] ? *rests[i] : Vec3{}, rest ? *rest : Vec3{});
    }
  }
}

TEST(Batches, SayWhichQueryWasInvalid) {
  const World2 world;
  const Ray2 rays[] = {{}, {{NAN, 0}}, {{NAN, 0}}};
  Found<Hit2> found[3];
  std::size_t counts[3];
  EXPECT_FALSE(world.cast_ray(rays, std::span(found, 2)));
  EXPECT_TRUE(world.cast_ray(rays, found));
  EXPECT_TRUE(!found[0].error() && found[1].error());
  EXPECT_EQ(world.cast_ray_all(rays, {}, counts).error().index, 1U);
}

TEST(Pairs, AmongManyBoxesAreTheSameOnAnyNumberOfThreads) {
  // Unit squares on a grid: each touches its eight neighbours.
  constexpr std::uint32_t side = 70;
  World2 world;
  std::vector<BodyPair> expected;
  for (std::uint32_t y = 0; y < side; ++y) {
    for (std::uint32_t x = 0; x < side; ++x) {
      const BodyId id = *world.add(cube<2>(0.1), {.pose = {{x * 0.1, y * 0.1}}});
      const auto pair_with = [&](std::uint32_t step) {
        expected.push_back({id, {id.index + step, 1}});
      };
      if (x + 1 < side) pair_with(1);
      if (y + 1 == side) continue;
      if (x > 0) pair_with(side - 1);
      pair_with(side);
      if (x + 1 < side) pair_with(side + 1);
    }
  }
  for (const unsigned threads : {1, 2, 7}) {
    for (const std::size_t room : {expected.size(), std::size_t{1000}}) {
      std::vector<BodyPair> pairs(room);
      ASSERT_EQ(*world.overlapping_pairs(pairs, {}, ThreadPool(threads)), expected.size());
      for (std::size_t i = 0; i < room; ++i) {
        ASSERT_TRUE(pairs[i].a == expected[i].a && pairs[i].b == expected[i].b) << i;
      }
    }
  }
}

TEST(Memory, QueriesAllocateNothing) {
  CountedMemory memory;
  RandomWorld<3> scene(2, 1);
  std::size_t found = 0;
  for (int query = 0; query < 50; ++query) {
    const Shape3 probe = scene.any_shape().placed(scene.pose());
    const Ray3 ray = {scene.point(), scene.point()};
    Hit3 hits[4];
    BodyPair pairs[4];
    const std::size_t before = memory.allocations;
    found += *scene.world.cast_ray_all(ray, hits, {}, HitsPer::piece) +
             *scene.world.sweep_all(probe, ray.direction, hits, {}, HitsPer::piece) +
             *scene.world.overlap_all(probe, hits, {}, HitsPer::piece) +
             *scene.world.overlapping_pairs(pairs);
    found += !scene.world.cast_ray(ray) + !scene.world.sweep(probe, ray.direction) +
             !scene.world.nearest(probe) + !scene.world.place_on_ground(probe, {});
    EXPECT_EQ(memory.allocations, before);
  }
  EXPECT_GT(found, 0U);
}

TEST(Memory, MovesAllocateNothingOnceWarmWhetherOrNotEventsAreCollected) {
  for (const bool collecting : {true, false}) {
    CountedMemory memory;
    OpenWorld<2> world;
    ASSERT_TRUE(world.add(Box2{{-1, -1}, {1, 500}}, {.trigger = true}));
    std::vector<BodyId> ids;
    ids.reserve(100);
    for (int i = 0; i < 100; ++i) {
      ids.push_back(i % 2 == 0 ? *world.add(Circle{})
                               : *world.bodies().add_character(Circle{}, {}));
    }
    std::size_t warm = 0;
    for (int tick = 0; tick < 400; ++tick) {
      if (tick == 100) warm = memory.allocations;
      for (std::size_t i = 0; i < ids.size(); ++i) {
        const Vec2 to = {tick % 2 == 0 ? 5.0 : -5.0, static_cast<double>((i * 7 + tick) % 400)};
        if (!world.move_body(ids[i], {to}, 1)) world.bodies().move_character(ids[i], {&to, 1});
      }
      // A bullet that lives for one tick.
      const BodyId bullet = *world.add(Circle{}, {.pose = {{-5, 0}}});
      ASSERT_TRUE(world.move_body(bullet, {{5, 0}}, 1) && world.remove(bullet));
      if (collecting && tick > 0) {
        ASSERT_EQ(world.collect_events().size(), tick == 1 ? 204U : 202U);
      }
    }
    EXPECT_EQ(memory.allocations, warm);
  }
}

}  // namespace
}  // namespace surefoot::test
