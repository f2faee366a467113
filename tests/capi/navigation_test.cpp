// Navigation meshes and agents give in C what they give in C++.
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "capi/owned.hpp"

#include <surefoot/surefoot.hpp>

namespace surefoot::test {
namespace {

using CNavMesh = Owned<sft3_nav_mesh, sft3_nav_mesh_destroy>;
using CNavPath = Owned<sft3_nav_path, sft3_nav_path_destroy>;

std::string nav_sample(const std::string& name) {
  std::ifstream file(NAV_SAMPLES "/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The stored mesh is of this yard. A ledge crosses it, and a zone shuts most of the way at z = 9.
class CNavigation : public testing::Test {
 protected:
  static constexpr sft3_vec start = {2, 0, 2}, goal = {2, 0, 11};

  void SetUp() override {
    sft_set_log_callback(nullptr, nullptr);
    OK(sft3_load_nav_mesh(stored.data(), stored.size(), mesh.out()));
    OK(sft3_set_nav_mesh(world, mesh));
    twin.set_nav_mesh(*load_nav_mesh(std::as_bytes(std::span(stored))));
    add_box({{1, -1, 1}, {8, 0, 12}});
    add_box({{1, 0, 5}, {8, 0.9, 7}});
  }
  void TearDown() override { sft_set_log_callback(sft_log_to_stderr, nullptr); }

  void add_box(sft3_box box) {
    CShape3 shape;
    OK(sft3_make_box(box, shape.out()));
    OK(sft3_add(world, shape, nullptr, nullptr));
    twin.add(Box3{box.min, box.max});
  }

  bool has_path(const sft3_nav_mesh* on) const {
    return sft3_find_path(on, start, goal, path) == SFT_OK && sft3_path_complete(path);
  }

  const std::string stored = nav_sample("version-1.navmesh");
  CWorld3 world{sft3_world_create()};
  CNavMesh mesh;
  CNavPath path{sft3_nav_path_create()};
  World3 twin;
};

TEST_F(CNavigation, AnAgentWalksToItsGoal) {
  sft3_agent_def def = sft3_default_agent();
  def.position = start, def.user_data = 7;
  sft_id agent = 0, listed = 0;
  std::size_t count = 0;
  OK(sft3_add_agent(world, &def, &agent));
  OK(sft3_list_agents(world, &listed, 1, &count));
  EXPECT_TRUE(count == 1 && listed == agent);
  sft3_order order = sft3_default_order();
  order.goal = goal, order.speed = 4, order.user_data = 11;
  OK(sft3_give_order(world, &agent, 1, &order, nullptr));
  const CharacterId other = *twin.add_agent({.position = start});
  twin.give_order(other, {.goal = goal, .speed = 4});

  sft_arrival arrival = {};
  bool jumped = false;
  for (int tick = 0; tick < 600 && arrival.unit == 0; ++tick) {
    OK(sft3_step_agents(world, 1.0 / 60, nullptr));
    twin.step_agents(1.0 / 60);
    sft3_agent_info info;
    OK(sft3_get_agent(world, agent, &info));
    ASSERT_EQ(info.distance, twin.agent(other)->distance);
    ASSERT_EQ(Vec3(info.input.velocity), twin.agent(other)->input.velocity);
    jumped = jumped || (info.on_link && info.link.kind == SFT_LINK_JUMP);
    OK(sft3_arrivals(world, &arrival, 1, &count));
  }
  EXPECT_TRUE(jumped && arrival.reached);
  EXPECT_TRUE(arrival.unit == agent && arrival.unit_data == 7 && arrival.order_data == 11);
  sft3_vec end;
  OK(sft3_character_positions(world, &agent, 1, &end));
  EXPECT_EQ(Vec3(end), twin.state(other)->position);
  EXPECT_LT(distance(Vec3(end), Vec3(goal)), 0.4);
}

TEST_F(CNavigation, QueriesGiveTheSameBits) {
  NavPath wanted;
  twin.nav_mesh().find_path(start, goal, wanted);
  ASSERT_TRUE(has_path(mesh));
  EXPECT_EQ(sft3_path_length(path), wanted.length());
  std::size_t count = 0;
  OK(sft3_path_points(path, nullptr, 0, &count));
  ASSERT_EQ(count, wanted.points().size());
  std::vector<sft3_waypoint> points(count);
  OK(sft3_path_points(path, points.data(), count, &count));
  for (std::size_t i = 0; i < count; ++i) {
    EXPECT_EQ(Vec3(points[i].position), wanted.points()[i].position);
    EXPECT_EQ(points[i].has_link, wanted.points()[i].link != nullptr);
  }

  sft3_nav_point point;
  OK(sft3_nav_random_point(mesh, 5, &point));
  EXPECT_EQ(Vec3(point.position), *twin.nav_mesh().random_point(5));
  OK(sft3_nav_nearest(mesh, {3, 9, 2}, 1, &point));
  EXPECT_FALSE(point.found);
  sft3_nav_walk_end end;
  OK(sft3_nav_walk(mesh, start, goal, &end));
  EXPECT_TRUE(end.found && end.blocked);
  EXPECT_EQ(Vec3(end.position), twin.nav_mesh().walk(start, goal)->position);

  Owned<sft3_nav_field, sft3_nav_field_destroy> field;
  OK(sft3_make_nav_field(mesh, goal, field.out()));
  sft3_heading heading;
  OK(sft3_field_heading(field, start, &heading));
  EXPECT_TRUE(heading.found && heading.complete);
  EXPECT_EQ(heading.distance, twin.nav_mesh().make_field(goal)->heading(start)->distance);
}

TEST_F(CNavigation, AWorldHasItsOwnMesh) {
  sft3_nav_mesh* own = sft3_world_nav_mesh(world);
  sft3_nav_mesh_destroy(own);
  sft3_nav_zone door = sft3_default_nav_zone();
  door.box = {{4, 0, 9}, {9, 2, 9.2}};
  sft_nav_id id = 0;
  OK(sft3_nav_add_zone(own, &door, &id));
  EXPECT_TRUE(!has_path(own) && has_path(mesh));
  OK(sft3_nav_remove(own, id));
  EXPECT_TRUE(has_path(own));

  const std::string snapshot = nav_sample("version-4-agents.snapshot");
  const CWorld3 loaded(sft3_world_create());
  OK(sft3_load(loaded, snapshot.data(), snapshot.size(), nullptr, 0));
  EXPECT_TRUE(has_path(sft3_world_nav_mesh(loaded)));
}

TEST_F(CNavigation, AMeshComesFromABakedLevel) {
  const BakedItem3 item = {.kind = BakedKind::data,
                           .class_name = nav_mesh_class,
                           .data = std::as_bytes(std::span(stored))};
  Owned<sft3_level, sft3_level_destroy> level;
  const BakedWriter open = [&level](std::span<const std::byte> bytes) {
    sft3_open_baked(bytes.data(), bytes.size(), level.out());
  };
  bake(std::span(&item, 1), open);
  OK(sft3_level_nav_mesh(level, mesh.out()));
  // The sample is of an earlier version, so it is compared as it is stored today.
  Owned<sft3_nav_mesh, sft3_nav_mesh_destroy> direct;
  OK(sft3_load_nav_mesh(stored.data(), stored.size(), direct.out()));
  const auto store = [&](const sft3_nav_mesh* loaded) {
    std::string bytes(stored.size(), ' ');
    std::size_t size = 0;
    EXPECT_EQ(sft3_store_nav_mesh(loaded, bytes.data(), bytes.size(), &size), SFT_OK);
    EXPECT_EQ(size, bytes.size());
    return bytes;
  };
  EXPECT_TRUE(store(mesh) == store(direct));

  bake(std::span(&item, 0), open);
  EXPECT_EQ(sft3_level_nav_mesh(level, mesh.out()), SFT_BAD_DATA);
  EXPECT_EQ(mesh.pointer, nullptr);
}

TEST_F(CNavigation, BuildsAMeshIfItHasRecast) {
  const std::uint32_t material = 0;
  sft3_nav_settings settings = sft3_default_nav_settings();
  settings.materials = &material, settings.material_count = 1;
  ASSERT_EQ(sft3_build_nav_mesh(world, &settings, nullptr, mesh.out()),
            HAS_NAV_BUILDER ? SFT_OK : SFT_UNSUPPORTED);
  if (mesh.pointer == nullptr) return;
  OK(sft3_nav_set_material_cost(mesh, material, SFT_UNLIMITED));
  EXPECT_FALSE(has_path(mesh));
  OK(sft3_nav_set_material_cost(mesh, material, 1));
  EXPECT_TRUE(has_path(mesh));

  const sft3_box wall = {{0, 0, 9}, {9, 5, 9.2}};
  add_box(wall);
  OK(sft3_rebuild_nav_mesh(mesh, world, wall, nullptr));
  EXPECT_FALSE(has_path(mesh));
}

TEST_F(CNavigation, RefusesWhatOnlyALaterReleaseKnows) {
  sft3_nav_link link = {start, goal};
  OK(sft3_nav_add_link(mesh, &link, nullptr));
  link.kind = 256;  // As a byte it would be `SFT_LINK_WALK`.
  EXPECT_EQ(sft3_nav_add_link(mesh, &link, nullptr), SFT_INVALID_ARGUMENT);
  link.kind = SFT_LINK_WALK, link.reserved[3] = 1;
  EXPECT_EQ(sft3_nav_add_link(mesh, &link, nullptr), SFT_INVALID_ARGUMENT);
  sft3_nav_zone zone = sft3_default_nav_zone();
  zone.box.max = {1, 1, 1}, zone.reserved[0] = 1;
  EXPECT_EQ(sft3_nav_add_zone(mesh, &zone, nullptr), SFT_INVALID_ARGUMENT);
  sft3_agent_def def = sft3_default_agent();
  def.reserved[7] = 1;
  sft_id agent = 1;
  EXPECT_EQ(sft3_add_agent(world, &def, &agent), SFT_INVALID_ARGUMENT);
  EXPECT_EQ(agent, 0U);
  EXPECT_EQ(sft3_find_path(mesh, start, goal, nullptr), SFT_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace surefoot::test
