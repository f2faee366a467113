// Every world query against a loop of two-shape calls over all the bodies.
#include <algorithm>
#include <map>
#include <tuple>

#include "scene/random_world.hpp"
#include "support/each_simd.hpp"

namespace surefoot::test {
namespace {

// The two-shape calls get shapes that were placed in one step, so the last digits may differ.
constexpr double agreement = 1e-6;

template <int D>
using HitsByBody = std::map<std::uint32_t, Hit<D>>;

// `ask` gives a hit, if any, for one placed shape.
template <int D, class Ask>
HitsByBody<D> brute_force(const RandomWorld<D>& scene, const Filter& filter, const Ask& ask) {
  HitsByBody<D> hits;
  for (const Listed<D>& body : scene.listed) {
    if (!scene.sees(filter, body)) continue;
    const Found<Hit<D>> hit = ask(body.placed());
    EXPECT_FALSE(hit.error());
    if (!hit) continue;
    hits[body.id.index] = *hit;
    hits[body.id.index].body = body.id;
    hits[body.id.index].user_data = body.user_data;
  }
  return hits;
}

template <int D>
Found<Hit<D>> gap_between(const Shape<D>& probe, const Shape<D>& target) {
  const Proximity<D> near = closest_points(probe, target).value();
  return Hit<D>{.part = near.part,
                .primitive = near.primitive,
                .material = near.material,
                .distance = near.distance - near.depth};
}

template <int D>
bool in_order(const Hit<D>& a, const Hit<D>& b) {
  return std::tie(a.distance, a.body.index, a.part, a.primitive) <
         std::tie(b.distance, b.body.index, b.part, b.primitive);
}

// Checks a list, and that a short one is the start of a long one. Returns the long one.
template <int D, class Fill>
std::vector<Hit<D>> check_list(const HitsByBody<D>& expected, double scale, const Fill& fill) {
  std::vector<Hit<D>> all(200);
  all.resize(fill(std::span(all), HitsPer::body).value());
  EXPECT_EQ(all.size(), expected.size());
  EXPECT_TRUE(std::is_sorted(all.begin(), all.end(), in_order<D>));
  for (const Hit<D>& hit : all) {
    const Hit<D>& wanted = expected.at(hit.body.index);
    EXPECT_TRUE(hit.body == wanted.body && hit.user_data == wanted.user_data);
    EXPECT_NEAR(hit.distance, wanted.distance, agreement * scale);
    EXPECT_NEAR(hit.fraction, wanted.fraction, agreement);
    EXPECT_EQ(hit.started_inside, wanted.started_inside);
    EXPECT_NEAR(length(hit.normal), 1, agreement);
  }
  for (const std::size_t room : {0, 2}) {
    std::vector<Hit<D>> few(room);
    EXPECT_EQ(fill(std::span(few), HitsPer::body).value(), all.size());
    for (std::size_t i = 0; i < std::min(room, all.size()); ++i) EXPECT_TRUE(same(few[i], all[i]));
  }
  std::vector<Hit<D>> pieces(1000);
  pieces.resize(fill(std::span(pieces), HitsPer::piece).value());
  for (const Hit<D>& hit : all) {
    EXPECT_EQ(std::count_if(pieces.begin(), pieces.end(), [&](auto& p) { return same(p, hit); }),
              1);
  }
  return all;
}

template <int D>
void check_first(const std::vector<Hit<D>>& all, const Found<Hit<D>>& first, const Answer& any) {
  EXPECT_EQ(static_cast<bool>(any), !all.empty());
  EXPECT_TRUE(same(first, all.empty() ? Found<Hit<D>>() : all[0]));
}

template <int D>
std::size_t check_casts(RandomWorld<D>& scene, const Filter& filter, const Shape<D>& probe) {
  const Scene<D>& world = scene.world;
  const Vec<D> way = scene.random.chance(0.05) ? Vec<D>{} : scene.point() - scene.place;
  const Ray<D> ray = {scene.point(), way, scene.random.chance(0.3) ? unlimited : 8 * scene.scale};
  const auto by_ray = check_list(
      brute_force(scene, filter, [&](const Shape<D>& s) { return cast_ray(ray, s); }), scene.scale,
      [&](auto hits, HitsPer per) { return world.cast_ray_all(ray, hits, filter, per); });
  check_first(by_ray, world.cast_ray(ray, filter), world.cast_ray_any(ray, filter));

  const auto by_sweep = check_list(
      brute_force(scene, filter, [&](const Shape<D>& s) { return sweep(probe, way, s); }),
      scene.scale,
      [&](auto hits, HitsPer per) { return world.sweep_all(probe, way, hits, filter, per); });
  check_first(by_sweep, world.sweep(probe, way, filter), world.sweep_any(probe, way, filter));
  return by_ray.size() + by_sweep.size();
}

template <int D>
std::size_t check_overlaps(RandomWorld<D>& scene, const Filter& filter, const Shape<D>& probe) {
  const Scene<D>& world = scene.world;
  HitsByBody<D> gaps =
      brute_force(scene, filter, [&](const auto& s) { return gap_between(probe, s); });
  double least = unlimited;
  for (const auto& [index, hit] : gaps) least = std::min(least, hit.distance);
  for (const double reach : {unlimited, scene.scale / 2}) {
    const Found<Hit<D>> nearest = world.nearest(probe, reach, filter);
    EXPECT_EQ(static_cast<bool>(nearest), !gaps.empty() && least <= reach);
    if (!nearest) continue;
    EXPECT_NEAR(nearest->distance, least, agreement * scene.scale);
    EXPECT_NEAR(gaps.at(nearest->body.index).distance, least, agreement * scene.scale);
  }

  std::erase_if(gaps, [](const auto& entry) { return entry.second.distance > 0; });
  EXPECT_EQ(static_cast<bool>(world.overlap_any(probe, filter)), !gaps.empty());
  check_list(gaps, scene.scale,
             [&](auto hits, HitsPer per) { return world.overlap_all(probe, hits, filter, per); });
  return gaps.size();
}

template <int D>
void check_floors(RandomWorld<D>& scene, const Filter& filter) {
  const Ray<D> down = {scene.point(), scene.random.template direction<D>()};
  const Shape<D> shape = scene.convex();
  const Found<Vec<D>> rest =
      scene.world.place_on_ground(shape, {down.origin}, filter, down.direction);
  double drop = unlimited;
  double least_gap = unlimited;
  for (const Listed<D>& body : scene.listed) {
    if (body.character || !scene.sees(filter, body)) continue;
    if (const auto hit = cast_ray(down, body.placed())) drop = std::min(drop, hit->distance);
    if (!rest) continue;
    least_gap = std::min(least_gap, gap_between(shape.placed({*rest}), body.placed())->distance);
  }
  const Found<Hit<D>> floor = scene.world.floor_under(down.origin, filter, down.direction);
  EXPECT_NEAR(floor ? floor->distance : unlimited, drop, agreement * scene.scale);
  // What rests touches something, and is sunk into nothing.
  EXPECT_NEAR(rest ? least_gap : 0, 0, agreement * scene.scale);
}

// The two-shape calls need one convex shape of the two, and the world does not.
template <int D>
bool overlap_by_world(const Shape<D>& a, const Shape<D>& b) {
  if (a.is_convex() || b.is_convex()) return static_cast<bool>(overlap(a, b));
  Scene<D> alone;
  EXPECT_TRUE(alone.add(a));
  return static_cast<bool>(alone.overlap_any(b));
}

template <int D>
std::size_t check_pairs(RandomWorld<D>& scene) {
  using Indices = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
  const Filter first = scene.filter();
  const Filter second = scene.filter();
  Indices within;
  Indices between;
  for (const Listed<D>& a : scene.listed) {
    for (const Listed<D>& b : scene.listed) {
      if (a.id.index >= b.id.index || !overlap_by_world(a.placed(), b.placed())) continue;
      if (scene.sees(first, a) && scene.sees(first, b)) within.emplace_back(a.id.index, b.id.index);
      if (scene.sees(first, a) && scene.sees(second, b)) {
        between.emplace_back(a.id.index, b.id.index);
      } else if (scene.sees(first, b) && scene.sees(second, a)) {
        between.emplace_back(b.id.index, a.id.index);
      }
    }
  }
  const auto check = [&](Indices expected, const auto& fill) {
    std::sort(expected.begin(), expected.end());
    for (const std::size_t room : {2000, 5, 0}) {
      std::vector<BodyPair> pairs(room);
      ASSERT_EQ(fill(std::span(pairs)).value(), expected.size());
      for (std::size_t i = 0; i < std::min(room, expected.size()); ++i) {
        EXPECT_EQ(std::pair(pairs[i].a.index, pairs[i].b.index), expected[i]);
        EXPECT_TRUE(scene.world.contains(pairs[i].a) && scene.world.contains(pairs[i].b));
      }
    }
  };
  check(within, [&](auto pairs) { return scene.world.overlapping_pairs(pairs, first); });
  check(between,
        [&](auto pairs) { return scene.world.overlapping_pairs_between(first, second, pairs); });
  return within.size() + between.size();
}

template <int D>
void check_all_queries(std::uint64_t seed, double scale, Vec<D> place) {
  SCOPED_TRACE(testing::Message() << D << "D, seed " << seed << ", scale " << scale);
  RandomWorld<D> scene(seed, scale, place);
  std::size_t casts = 0;
  std::size_t overlaps = 0;
  std::size_t pairs = 0;
  for (int round = 0; round < 3; ++round, scene.churn()) {
    for (int query = 0; query < 12; ++query) {
      const Filter filter = scene.filter();
      const Shape<D> probe = scene.convex().placed(scene.pose());
      casts += check_casts(scene, filter, probe);
      overlaps += check_overlaps(scene, filter, probe);
      check_floors(scene, filter);
    }
    pairs += check_pairs(scene);
  }
  EXPECT_TRUE(casts > 10 && overlaps > 5 && pairs > 10) << "the scene is too empty to tell";
}

TEST(WorldQueries, MatchBruteForceUnderChurnAtAnyScale) {
  std::uint64_t seed = 0;
  for_each_simd([&] {
    for (const double scale : {1e-3, 1.0, 1e4}) {
      check_all_queries<2>(++seed, scale, {});
      check_all_queries<3>(++seed, scale, {});
    }
    check_all_queries<2>(++seed, 1, {1e6, -1e6});
    check_all_queries<3>(++seed, 1, {1e6, -1e6, 0});
  });
}

// The same bodies at the same indices, moved as a whole and with none of the history.
template <int D>
Scene<D> rebuilt(const RandomWorld<D>& scene, const Pose<D>& motion) {
  std::vector<Listed<D>> bodies = scene.listed;
  std::sort(bodies.begin(), bodies.end(), [](auto& a, auto& b) { return a.id.index < b.id.index; });
  Scene<D> world;
  for (Listed<D>& body : bodies) {
    body.pose = detail::compose(motion, body.pose);
    EXPECT_EQ(world.add(body.shape, body)->index, body.id.index);
  }
  return world;
}

template <int D>
void check_invariance() {
  RandomWorld<D> scene(99, 1);
  for (int round = 0; round < 10; ++round) scene.churn();
  const Scene<D> fresh = rebuilt(scene, {});
  const Pose<D> motion = {scene.point() * 100, scene.random.template turn<D>()};
  const Scene<D> moved = rebuilt(scene, motion);
  const auto expect_near = [](const Found<Hit<D>>& a, const Found<Hit<D>>& b) {
    EXPECT_NEAR(a ? a->distance : unlimited, b ? b->distance : unlimited, agreement);
  };
  for (int query = 0; query < 150; ++query) {
    const Ray<D> ray = {scene.point(), scene.point()};
    const Vec<D> turned = motion.rotation * ray.direction;
    const Shape<D> probe = scene.any_shape().placed(scene.pose());
    EXPECT_TRUE(same(scene.world.cast_ray(ray), fresh.cast_ray(ray)));
    EXPECT_TRUE(same(scene.world.sweep(probe, ray.direction), fresh.sweep(probe, ray.direction)));
    EXPECT_TRUE(same(scene.world.nearest(probe), fresh.nearest(probe)));
    expect_near(fresh.cast_ray(ray),
                moved.cast_ray({motion.position + motion.rotation * ray.origin, turned}));
    expect_near(fresh.sweep(probe, ray.direction), moved.sweep(probe.placed(motion), turned));
    expect_near(fresh.nearest(probe), moved.nearest(probe.placed(motion)));
    EXPECT_EQ(*fresh.overlap_all(probe, {}), *moved.overlap_all(probe.placed(motion), {}));
  }
  EXPECT_EQ(*fresh.overlapping_pairs({}), *moved.overlapping_pairs({}));
}

TEST(WorldQueries, DependOnNeitherHistoryNorRigidMotion) {
  check_invariance<2>();
  check_invariance<3>();
}

template <int D>
void check_compounds() {
  RandomWorld<D> scene(5, 1);
  std::vector<Shape<D>> parts(40);
  Scene<D> apart;
  for (Shape<D>& part : parts) EXPECT_TRUE(apart.add(part = scene.convex().placed(scene.pose())));
  Scene<D> joined;
  EXPECT_TRUE(joined.add(make_compound(parts).value()));
  const auto expect_alike = [&](const auto& fill) {
    std::vector<Hit<D>> bodies(40);
    std::vector<Hit<D>> pieces(40);
    bodies.resize(*fill(apart, std::span(bodies)));
    ASSERT_EQ(*fill(joined, std::span(pieces)), bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      EXPECT_EQ(pieces[i].part, bodies[i].body.index);
      EXPECT_NEAR(pieces[i].distance, bodies[i].distance, agreement);
    }
  };
  for (int query = 0; query < 100; ++query) {
    const Ray<D> ray = {scene.point(), scene.point()};
    const Pose<D> pose = scene.pose();
    const std::vector halves = {scene.convex().placed(pose), scene.convex().placed(pose)};
    const Shape<D> both = make_compound(halves).value();
    const Shape<D>& probe = query % 2 == 0 ? both : halves[0];
    constexpr HitsPer per = HitsPer::piece;
    expect_alike([&](auto& w, auto hits) { return w.cast_ray_all(ray, hits, {}, per); });
    expect_alike([&](auto& w, auto hits) { return w.sweep_all(probe, ray.origin, hits, {}, per); });
    expect_alike([&](auto& w, auto hits) { return w.overlap_all(probe, hits, {}, per); });

    const auto reach = [&](const Shape<D>& mover) {
      const Found<Hit<D>> hit = scene.world.sweep(mover, ray.origin);
      return hit ? hit->distance : unlimited;
    };
    const auto gap = [&](const Shape<D>& shape) { return scene.world.nearest(shape)->distance; };
    EXPECT_NEAR(reach(both), std::min(reach(halves[0]), reach(halves[1])), agreement);
    EXPECT_NEAR(gap(both), std::min(gap(halves[0]), gap(halves[1])), agreement);
  }
}

TEST(WorldQueries, ACompoundActsAsItsPartsDo) {
  check_compounds<2>();
  check_compounds<3>();
}

}  // namespace
}  // namespace surefoot::test
