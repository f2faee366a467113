// The core's half of baking: what is opened is what was baked, and no forgery hides a triangle.
#include <cmath>

#include <gtest/gtest.h>
#include <surefoot/baked.hpp>

#include "base/bytes.hpp"
#include "support/each_simd.hpp"
#include "support/history.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

struct Soup {
  // Strips of quads, which pair up, among lone and degenerate triangles.
  Soup(std::uint32_t count, Vec3 middle) {
    Random random(count);
    while (triangles.size() < count) {
      const auto first = static_cast<std::uint32_t>(vertices.size());
      const Vec3 at = middle + random.point<3>(10), u = random.point<3>(1), v = random.point<3>(1);
      vertices.insert(vertices.end(), {at, at + u, at + u + v, at + v});
      triangles.push_back({first, first + 1, first + 2 * random.chance(0.95)});
      if (random.chance(0.7) && triangles.size() < count)
        triangles.push_back({first + 2, first + 3, first});
    }
    for (std::uint32_t i = 0; i < count; ++i) materials.push_back(random.below(3));
  }

  MeshDef def() const { return {vertices, triangles, materials}; }

  // Gives every triangle vertices of its own, as a file with flat normals does.
  void unweld() {
    const std::vector<Vec3> shared = std::exchange(vertices, {});
    for (TriangleIndices& triangle : triangles) {
      for (std::uint32_t& corner : triangle) {
        vertices.push_back(shared[corner]);
        corner = static_cast<std::uint32_t>(vertices.size() - 1);
      }
    }
  }

  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  std::vector<std::uint32_t> materials;
};

template <int D>
Bytes baked(const std::vector<BakedItem<D>>& items) {
  Bytes bytes;
  EXPECT_TRUE(
      bake(items, [&](std::span<const std::byte> all) { bytes.assign(all.begin(), all.end()); }));
  return bytes;
}

template <int D>
Result<std::vector<Shape<D>>> shapes_in(std::span<const std::byte> bytes) {
  std::vector<Shape<D>> shapes;
  const Status status =
      open_baked(bytes, [&](const BakedItem<D>& item) { shapes.push_back(item.shape); });
  EXPECT_TRUE(status || shapes.empty());
  if (!status) return status.error();
  return shapes;
}

// A stored world names its shapes by what they were made from.
template <int D>
void expect_same_shape(const Shape<D>& a, const Shape<D>& b, Vec<D> middle = {}) {
  WorldOf<D> one, other;
  ASSERT_TRUE(one.add(a) && other.add(b));
  EXPECT_TRUE(stored(one) == stored(other));
  EXPECT_TRUE(a.bounds().min == b.bounds().min && a.bounds().max == b.bounds().max);
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Ray<D> ray = {middle + random.point<D>(D == 2 ? 3 : 10), random.direction<D>()};
    const Ball<D> ball = {ray.origin, 0.3};
    const Vec<D> way = ray.direction * 20;
    for (const auto& [hit, twin] : {std::pair(one.cast_ray(ray), other.cast_ray(ray)),
                                    std::pair(one.sweep(ball, way), other.sweep(ball, way))}) {
      ASSERT_EQ(bool(hit), bool(twin));
      ASSERT_TRUE(!hit || (hit->point == twin->point && hit->primitive == twin->primitive &&
                           hit->part == twin->part && hit->material == twin->material));
    }
  }
}

TEST(Baked, AMeshOpensAsItWasBuilt) {
  for (const std::uint32_t count : {0, 1, 2, 17, 300, 5000, 60'000}) {
    const Vec3 middle = {std::min(count * 200.0, 1e6), 0, 0};
    Soup soup(count, middle);
    if (count % 3 == 0) soup.unweld();
    const Bytes bytes = baked<3>({{.mesh = soup.def()}});
    for_each_simd(
        [&] { expect_same_shape(shapes_in<3>(bytes)->at(0), *make_mesh(soup.def()), middle); });
    EXPECT_TRUE(bytes == baked<3>({{.mesh = soup.def()}}));
  }
}

TEST(Baked, EveryKindOf2DShapeOpensAsItWas) {
  std::vector<BakedItem2> items;
  for (const Shape2& prop : make_props<2>()) {
    items.push_back({.shape = prop});
    items.push_back({.shape = prop.scaled({-2, 2}).placed({{1, 0.5}, rotation(30)})});
  }
  const std::vector<Shape2> shapes = *shapes_in<2>(baked(items));
  ASSERT_EQ(shapes.size(), items.size());
  for (std::size_t i = 0; i < items.size(); ++i) expect_same_shape(shapes[i], items[i].shape);
}

TEST(Baked, OpensAtAnyAddress) {
  const Soup soup(40, {});
  Bytes bytes = baked<3>({{.name = "odd", .mesh = soup.def()}});
  bytes.insert(bytes.begin(), std::byte{});
  expect_same_shape(shapes_in<3>(std::span(bytes).subspan(1))->at(0), *make_mesh(soup.def()));
}

TEST(Baked, RejectsInvalidItems) {
  const auto refusal = [](const auto& item) {
    const std::vector<std::decay_t<decltype(item)>> items = {{BakedKind::material}, item};
    return bake(items, [](std::span<const std::byte>) { FAIL(); }).error();
  };
  const TriangleIndices wild[] = {{0, 1, 2}};
  EXPECT_EQ(refusal(BakedItem3{.mesh = {.triangles = wild}}).index, 1U);
  EXPECT_TRUE(refusal(BakedItem3{.shape = Sphere{}}));
  EXPECT_TRUE(refusal(BakedItem2{.kind = BakedKind::part}));
  EXPECT_TRUE(refusal(BakedItem2{.kind = BakedKind::marker, .pose = {{std::nan(""), 0}}}));
}

// The samples are of these.
const Soup sample_soup(60, {});

std::vector<BakedItem3> sample_items() {
  return {{.mesh = sample_soup.def()},
          {BakedKind::marker, "spawn", "player", {{1, 2, 3}, {0, 0.6, 0, 0.8}}},
          {BakedKind::material, "stone"}};
}

std::vector<Shape3> sample_solids() {
  const Vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {0.1, 0.1, 0.1}};
  return {*make_hull(points), Box3{{-3, 0, 0}, {-2, 1, 1}}, Capsule3{{0, 3, 0}, {1, 3, 0}, 0.5},
          Shape3(Cylinder{}).placed({{0, -2, 1}, {0.6, 0, 0, 0.8}}),
          Ellipsoid{{3, 3, 3}, {1, 2, 1}}};
}

std::vector<BakedItem3> sample_items_with(std::span<const Shape3> solids) {
  return {{.mesh = sample_soup.def(), .solids = solids},
          {.kind = BakedKind::trigger, .name = "pool", .solids = solids.first(1)}};
}

// Run this by name to add the samples of a new version. Old ones are never written again.
TEST(Baked, DISABLED_WritesSamples) {
  write_bytes(SAMPLES "/new-3d.baked", baked(sample_items_with(sample_solids())));
  std::vector<BakedItem2> items;
  for (const Shape2& prop : make_props<2>()) items.push_back({.shape = prop});
  write_bytes(SAMPLES "/new-2d.baked", baked(items));
}

Bytes sample_3d() { return bytes_of_file(SAMPLES "/version-1-3d.baked"); }

// Where the version of the first item's BVH is.
std::size_t bvh_offset(const Bytes& bytes) {
  std::size_t offset = 0;
  open_baked(bytes, [&](const BakedItem3& item) {
    const auto materials = std::as_bytes(item.mesh.materials);
    if (offset == 0)
      offset = static_cast<std::size_t>(materials.data() - bytes.data()) + materials.size();
  });
  return offset;
}

TEST(Baked, SamplesOfVersion1Open) {
  std::string said;
  ASSERT_TRUE(open_baked(sample_3d(), [&](const BakedItem3& item) {
    said.append(item.name).append("/").append(item.class_name).append(" ");
    if (item.kind == BakedKind::solid) expect_same_shape(item.shape, *make_mesh(sample_soup.def()));
    EXPECT_EQ(item.pose.position.z, item.kind == BakedKind::marker ? 3 : 0);
  }));
  EXPECT_EQ(said, "/ spawn/player stone/ ");

  const std::vector<Shape2> props = make_props<2>();
  const std::vector<Shape2> shapes = *shapes_in<2>(bytes_of_file(SAMPLES "/version-1-2d.baked"));
  ASSERT_EQ(shapes.size(), props.size());
  for (std::size_t i = 0; i < props.size(); ++i) expect_same_shape(shapes[i], props[i]);
}

TEST(Baked, Version2HasSolidsAndTriggers) {
  std::vector<Shape3> parts = sample_solids();
  const Bytes fresh = baked(sample_items_with(parts));
  EXPECT_EQ(fresh[8], std::byte{2});
  EXPECT_EQ(baked(sample_items())[8], std::byte{1});
  parts.insert(parts.begin(), *make_mesh(sample_soup.def()));
  for (const Bytes& bytes : {fresh, bytes_of_file(SAMPLES "/version-2-3d.baked")}) {
    std::vector<std::size_t> counts;
    ASSERT_TRUE(open_baked(bytes, [&](const BakedItem3& item) {
      counts.push_back(item.solids.size());
      const bool is_trigger = item.kind == BakedKind::trigger;
      expect_same_shape(item.shape,
                        *make_compound(is_trigger ? std::span(parts).subspan(1, 1) : parts));
    }));
    EXPECT_EQ(counts, (std::vector<std::size_t>{5, 1}));
  }
  const std::vector<BakedItem3> concave = {{.solids = parts}};
  EXPECT_FALSE(bake(concave, [](std::span<const std::byte>) { FAIL(); }));
}

TEST(Baked, EveryInstructionSetFindsTheSamplesChecksum) {
  const Bytes good = sample_3d();
  for_each_simd([&] { EXPECT_TRUE(resealed(good) == good); });
}

TEST(Baked, RejectsACornerThatIsNoVertex) {
  const Bytes good = baked<3>({{.mesh = sample_soup.def()}});
  const auto vertex_count = static_cast<std::uint32_t>(sample_soup.vertices.size());
  const std::size_t count = sample_soup.triangles.size(), first = bvh_offset(good) - 16 * count;
  for_each_simd([&] {
    for (std::size_t corner = 0; corner < 3 * count; ++corner) {
      for (const std::uint32_t wild : {vertex_count, 1U << 31, ~0U})
        ASSERT_FALSE(shapes_in<3>(forged(good, first + 4 * corner, wild))) << corner;
    }
  });
}

TEST(Baked, ABvhOfAnotherVersionIsRebuilt) {
  Bytes bytes = baked(sample_items());
  const std::size_t offset = bvh_offset(bytes);
  std::fill_n(&bytes[offset + 12], 100, std::byte{0xff});
  EXPECT_EQ(shapes_in<3>(resealed(bytes)).error().code, ErrorCode::bad_data);
  expect_same_shape(shapes_in<3>(forged(bytes, offset, std::uint32_t{77}))->at(0),
                    *make_mesh(sample_soup.def()));
}

TEST(Baked, RejectsOtherDataClearly) {
  const Bytes good = sample_3d();
  EXPECT_STREQ(shapes_in<3>(stored(World3())).error().message, "the data is not a baked level");
  EXPECT_STREQ(shapes_in<2>(good).error().message, "the baked level is 3D, not 2D");
  EXPECT_EQ(shapes_in<3>(forged(good, 8, std::uint32_t{99})).error().code, ErrorCode::unsupported);
  for (std::size_t size = 0; size < good.size(); ++size) {
    const Bytes cut(good.begin(), good.begin() + static_cast<std::ptrdiff_t>(size));
    ASSERT_FALSE(shapes_in<3>(cut));
    ASSERT_FALSE(size >= 28 && shapes_in<3>(resealed(cut))) << size;
    Bytes damaged = good;
    damaged[size] ^= std::byte{1};
    ASSERT_FALSE(shapes_in<3>(damaged)) << size;
  }
}

// A small ball at each corner of each triangle must find that triangle.
bool finds_every_triangle(const BakedItem3& item) {
  World3 world;
  world.add(item.shape);
  Hit3 hits[16];
  for (std::uint32_t number = 0; number < item.mesh.triangles.size(); ++number) {
    for (const std::uint32_t corner : item.mesh.triangles[number]) {
      const std::size_t count =
          *world.overlap_all(Sphere{item.mesh.vertices[corner], 1e-3}, hits, {}, HitsPer::piece);
      const auto is_it = [&](const Hit3& hit) { return hit.primitive == number; };
      if (std::none_of(hits, hits + std::min<std::size_t>(count, 16), is_it)) return false;
    }
  }
  return true;
}

void try_forged_bvhs() {
  const Bytes good = baked<3>({{.mesh = sample_soup.def()}});
  std::size_t accepted = 0, refused = 0;
  const auto try_forgery = [&](const Bytes& bytes) {
    bool finds_all = true;
    ++(open_baked(bytes, [&](const BakedItem3& item) { finds_all = finds_every_triangle(item); })
           ? accepted
           : refused);
    return finds_all;
  };
  for (std::size_t offset = bvh_offset(good) + 4; offset + 16 <= good.size(); ++offset) {
    for (const int flipped : {0x01, 0x08, 0x40, 0x80}) {
      ASSERT_TRUE(try_forgery(forged(good, offset, good[offset] ^ std::byte(flipped)))) << offset;
    }
  }
  // A vertex that is moved must be followed by the BVH, or refused.
  for (std::size_t i = 0; i < 3 * sample_soup.vertices.size(); i += 5) {
    const std::size_t offset = bvh_offset(good) - 16 * sample_soup.triangles.size() - 8 * (i + 1);
    for (const double by : {1e-3, -0.4, 300.0}) {
      ASSERT_TRUE(try_forgery(forged(good, offset, detail::value_at<double>(&good[offset]) + by)))
          << offset;
    }
  }
  EXPECT_GT(accepted, 20U);
  EXPECT_GT(refused, 1000U);
}

TEST(Baked, NoForgedBvhHidesATriangle) { for_each_simd(try_forged_bvhs); }

// The same leaves, under nodes that each hold one leaf and the next node.
TEST(Baked, RejectsABvhThatIsTooDeep) {
  std::size_t shallow = 0, deep = 0;
  for (std::uint32_t count = 500; count < 900; count += 10) {
    Bytes bytes = baked<3>({{.mesh = Soup(count, {}).def()}});
    const auto number_at = [&](std::size_t at) {
      return detail::value_at<std::uint32_t>(&bytes.at(at));
    };
    const std::size_t tree = bvh_offset(bytes) + 12;
    const std::size_t leaves = tree + 28 + 4 * std::size_t{number_at(tree + 24) + count};
    const std::uint32_t depth = number_at(leaves) - 1;
    const std::size_t nodes = leaves + 4 + 60 * std::size_t{depth + 1};
    bytes.resize(nodes + 4);
    for (std::uint32_t i = 1; i <= depth; ++i) {
      bytes.insert(bytes.end(), {std::byte{2}, std::byte(i < depth ? 1 : 3)});
    }
    const std::uint64_t size = bytes.size() - tree;
    bytes.resize(bytes.size() + 8);
    const Status status = open_baked(
        forged(forged(bytes, tree - 8, size), nodes, depth),
        [&](const BakedItem3& item) { EXPECT_TRUE(depth < 70 || finds_every_triangle(item)); });
    EXPECT_EQ(bool(status), depth <= 72) << depth << ": " << status.error().message;
    ++(status ? shallow : deep);
  }
  EXPECT_TRUE(shallow > 0 && deep > 0);
}

}  // namespace
}  // namespace surefoot::test
