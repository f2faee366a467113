// Agents' orders, the game's links, and snapshots.
#include <cmath>
#include <fstream>

#include <gtest/gtest.h>
#include <surefoot/file_format.hpp>
#include <surefoot/log.hpp>

#include "support/random.hpp"
#include "yard.hpp"

namespace surefoot::test {
namespace {

// A wall across the yard, with doors at x = 5 and x = 19.
Yard two_doors() {
  return Yard({yard_floor,
               {{0, 0, 12}, {4, 3, 12.3}},
               {{6, 0, 12}, {18, 3, 12.3}},
               {{20, 0, 12}, {25, 3, 12.3}}});
}

TEST(Agents, FollowWaypointsAndReportThem) {
  Yard yard = two_doors();
  const CharacterId agent = *yard.world.add_agent({.position = {10, 0, 5}, .user_data = 8});
  yard.world.give_order(agent, {.goal = {10, 0, 20}, .user_data = 1});
  yard.world.queue_order(agent, {.goal = {20, 0, 20}, .reach = 2, .user_data = 2});
  EXPECT_EQ(*yard.world.list_orders(agent), 2U);
  yard.run(1);
  EXPECT_NEAR(length(yard.world.agent(agent)->wanted_velocity), 3, 1e-9);
  yard.run(9);
  ASSERT_EQ(yard.reached(), 2);
  EXPECT_TRUE(yard.arrivals[0].unit == agent && yard.arrivals[0].unit_data == 8 &&
              yard.arrivals[0].order_data == 1 && yard.arrivals[0].orders_left == 1);
  EXPECT_NEAR(yard.at(agent).x, 18, 0.1);
  EXPECT_EQ(yard.world.state(agent)->velocity, Vec3{});
}

TEST(Agents, TakeAnotherDoorAndWaitAtTheLast) {
  Yard yard = two_doors();
  const CharacterId agent = yard.add_agents(1, {8, 0, 5}, 1)[0];
  yard.world.give_order(agent, {.goal = {8, 0, 20}});
  yard.run(1);
  yard.world.nav_mesh().add_zone({{{4, 0, 12}, {6, 3, 12.3}}});
  yard.run(4);
  EXPECT_GT(yard.at(agent).x, 15);
  yard.run(6);
  EXPECT_EQ(yard.reached(), 1);

  yard.world.nav_mesh().add_zone({{{18, 0, 12}, {20, 3, 12.3}}});
  yard.world.give_order(agent, {.goal = {8, 0, 5}});
  yard.run(8);
  ASSERT_EQ(yard.arrivals.size(), 2U);
  EXPECT_FALSE(yard.arrivals[1].reached);
  EXPECT_LT(distance(yard.at(agent), {8, 0, 12.7}), 0.5);
}

TEST(Agents, FindTheWayAgainAfterKnocksAndRoundCrates) {
  Yard yard({yard_floor, {{1, 0, 1}, {24, 0.9, 6}}});
  yard.world.add(Box3{{15, 0.9, 2.3}, {16, 2.5, 3.7}});
  const CharacterId agent = yard.add_agents(1, {3, 0.9, 3}, 1)[0];
  yard.world.give_order(agent, {.goal = {22, 0.9, 3}});
  yard.run(12);
  EXPECT_EQ(yard.reached(), 1);
  yard.world.give_order(agent, {.goal = {3, 0.9, 3}});
  yard.world.add_velocity(agent, {0, 5, 14});
  yard.run(0.8);
  EXPECT_LT(yard.at(agent).y, 0.1);
  yard.run(12);
  EXPECT_EQ(yard.reached(), 2);
  EXPECT_LT(distance(yard.at(agent), {3, 0.9, 3}), 0.05);
}

TEST(Agents, ObeyTheGameWhilePausedAndLoseRemovedTargets) {
  Yard yard({yard_floor});
  const BodyId crate = *yard.world.add(Box3{{19, 0, 4}, {21, 1, 6}});
  const CharacterId agent = yard.add_agents(1, {3, 0, 5}, 1)[0];
  yard.world.give_order(agent, {.target = crate, .reach = 1});
  yard.world.pause_orders(agent, true);
  yard.world.set_wanted_velocity(agent, {2, 0, 0});
  yard.run(1);
  EXPECT_NEAR(yard.at(agent).x, 5, 1e-6);
  yard.world.pause_orders(agent, false);
  yard.run(6);
  EXPECT_EQ(yard.reached(), 1);
  EXPECT_NEAR(yard.at(agent).x, 17.7, 0.06);
  yard.world.remove(crate);
  yard.run(tick);
  EXPECT_TRUE(yard.arrivals.size() == 2 && yard.arrivals[1].target == crate && yard.reached() == 1);

  yard.world.give_order(agent, {.goal = {3, 0, 3}});
  yard.run(1);
  yard.world.cancel_orders(agent);
  const Vec3 stop = yard.at(agent);
  yard.run(1);
  EXPECT_EQ(yard.at(agent), stop);

  const MutedLog muted;
  EXPECT_FALSE(yard.world.give_order(agent, {.speed = 0}));
  EXPECT_FALSE(yard.world.give_order(*yard.world.add_character({}), {}));
  EXPECT_FALSE(World3().add_agent({}));
  yard.world.remove(agent);
  EXPECT_EQ(yard.world.agent(agent).error().code, ErrorCode::stale_handle);
  EXPECT_TRUE(yard.world.step_agents(tick));
}

TEST(Agents, TakeLaddersTeleportsAndLifts) {
  for (const NavLinkKind kind : {NavLinkKind::ladder, NavLinkKind::teleport, NavLinkKind::custom}) {
    Yard yard({yard_floor, {{10, 0, 1}, {24, 5, 24}}}, {.max_drop = 1});
    const Vec3 foot = {9.5, 0, 12}, top = {10.5, 5, 12};
    yard.world.nav_mesh().add_link({foot, top, kind, 0, 77});
    yard.world.nav_mesh().add_link({top, foot, kind, 0, 77});
    const CharacterId agent = yard.add_agents(1, {3, 0, 3}, 1)[0];
    yard.world.give_order(agent, {.goal = {15, 5, 3}});
    yard.world.queue_order(agent, {.goal = {3, 0, 20}});
    for (int second = 0; second < 25; ++second) {
      yard.run(1);
      const AgentInfo info = *yard.world.agent(agent);
      if (info.on_link && kind == NavLinkKind::custom && info.link.user_data == 77) {
        yard.world.teleport(agent, info.link.to + Vec3{0, 0.05, 0});
      }
    }
    EXPECT_EQ(yard.reached(), 2) << static_cast<int>(kind);
  }
}

TEST(Agents, CrossIce) {
  Yard yard({});
  yard.world.set_surface(*yard.world.add(yard_floor), {.friction = 3});
  yard.world.set_nav_mesh(*build_nav_mesh(yard.world));
  yard.world.give_order(yard.add_agents(1, {4, 0, 12}, 1), {.goal = {15, 0, 12}});
  yard.run(8);
  EXPECT_EQ(yard.reached(), 1);
}

TEST(Agents, LeaveALinkThatIsRemovedOrThatTheyAreTakenOff) {
  enum class Upset : std::uint8_t { teleport, knock, removal };
  for (const auto& [kind, upset] : {std::pair(NavLinkKind::ladder, Upset::teleport),
                                    {NavLinkKind::ladder, Upset::knock},
                                    {NavLinkKind::custom, Upset::teleport},
                                    {NavLinkKind::custom, Upset::removal}}) {
    Yard yard({yard_floor, {{10, 0, 1}, {24, 5, 24}}}, {.max_drop = 1});
    const NavId link = *yard.world.nav_mesh().add_link({{9.5, 0, 12}, {10.5, 5, 12}, kind});
    yard.world.nav_mesh().add_link({{9.5, 0, 20}, {10.5, 5, 20}, NavLinkKind::ladder});
    const CharacterId agent = yard.add_agents(1, {9, 0, 12}, 1)[0];
    yard.world.give_order(agent, {.goal = {15, 5, 12}});
    yard.run(1);
    ASSERT_TRUE(yard.world.agent(agent)->on_link);
    if (upset == Upset::teleport) yard.world.teleport(agent, {3, 0, 22});
    if (upset == Upset::knock) yard.world.add_velocity(agent, {-10, 0, 0});
    if (upset == Upset::removal) yard.world.nav_mesh().remove(link);
    yard.run(0.4);
    EXPECT_FALSE(yard.world.agent(agent)->on_link) << static_cast<int>(upset);
    yard.run(15);
    EXPECT_EQ(yard.reached(), 1) << static_cast<int>(upset);
  }
}

// A horde that is chasing over a ledge, and a few with goals of their own.
Yard busy_yard() {
  Yard yard({yard_floor, {{1, 0, 10}, {24, 0.9, 13}}});
  const CharacterId hero = *yard.world.add_character({.position = {12, 0, 20}});
  const std::vector<CharacterId> agents = yard.add_agents(300, {2, 0, 2}, 30);
  yard.world.give_order(std::span(agents).first(290), {.target = hero});
  for (int i = 290; i < 300; ++i) {
    yard.world.give_order(agents[i], {.goal = {i - 285.0, 0, 22}});
    yard.world.queue_order(agents[i], {.goal = {22, 0, i - 277.0}});
  }
  yard.world.nav_mesh().add_zone({.box = {{8, 0, 15}, {16, 2, 16}}, .heading = 20});
  yard.run(1.5);
  return yard;
}

TEST(Agents, ThreadsAndSnapshotsGiveTheSameBits) {
  Yard yard = busy_yard();
  Snapshot3 snapshot;
  yard.world.save(snapshot);
  const auto stored = bytes_of(yard.world);
  const auto go_on = [](Yard& game, const Executor& executor) {
    game.run(0.5, executor);
    game.world.teleport({{2, 1}}, {20, 0, 20});
    game.world.nav_mesh().remove({1});
    game.run(1, executor);
    return bytes_of(game.world);
  };
  const auto end = go_on(yard, {});
  EXPECT_NE(end, stored);
  ASSERT_TRUE(yard.world.restore(snapshot));
  EXPECT_TRUE(go_on(yard, ThreadPool(3)) == end);

  Yard other({});
  ASSERT_TRUE(other.world.load(stored));
  EXPECT_TRUE(bytes_of(other.world) == stored);
  EXPECT_TRUE(go_on(other, {}) == end);
  const MutedLog muted;
  EXPECT_EQ(World3().load(stored).error().code, ErrorCode::missing_shape);
  ASSERT_TRUE(other.world.load(bytes_of(World3())));
  EXPECT_EQ(other.world.list_agents(), 0U);
}

// The samples are of this: three agents on their way over a ledge and round a zone.
Yard sample_yard() {
  Yard yard({{{1, -1, 1}, {8, 0, 12}}, {{1, 0, 5}, {8, 0.9, 7}}});
  yard.world.nav_mesh().add_zone({{{0, 0, 9}, {5, 2, 9.2}}});
  yard.world.nav_mesh().add_link({{7, 0, 11}, {7, 0, 2}, NavLinkKind::teleport, 50, 5});
  yard.world.give_order(yard.add_agents(3, {2, 0, 2}, 3), {.goal = {2, 0, 11}});
  yard.run(1);
  return yard;
}

std::vector<std::byte> sample(const std::string& name) {
  std::ifstream file(SAMPLES "/" + name, std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

// For a new version only; see docs/file-formats.md.
TEST(StoredNavigation, DISABLED_WritesSamples) {
  const auto write = [](const std::string& name, const std::vector<std::byte>& bytes) {
    std::ofstream(SAMPLES "/" + name, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  };
  const Yard yard = sample_yard();
  NavMesh mesh = yard.world.nav_mesh();
  mesh.add_link({{4, 0, 4}, {4, 0.9, 6}, NavLinkKind::running_jump, 50, 6});
  write("version-2.navmesh", bytes_of(mesh));
  write("version-4-agents.snapshot", bytes_of(yard.world));
}

TEST(StoredNavigation, SamplesGoOn) {
  const NavMesh mesh = *load_nav_mesh(sample("version-1.navmesh"));
  NavPath path;
  mesh.find_path({2, 0, 2}, {2, 0, 11}, path);
  EXPECT_TRUE(path.complete() && path.length() > 11);
  EXPECT_EQ(mesh.links().back().user_data, 5U);
  EXPECT_EQ(load_nav_mesh(sample("version-2.navmesh"))->links().back().kind,
            NavLinkKind::running_jump);
  Yard yard({});
  ASSERT_TRUE(yard.world.load(sample("version-4-agents.snapshot")));
  yard.run(10);
  EXPECT_EQ(yard.reached(), 3);
}

TEST(StoredNavigation, ForgedBytesAreRefusedOrHarmless) {
  const MutedLog muted;
  const FileFormat format = {"SFOOTNAV", 2};
  const std::vector<std::byte> good = sample("version-2.navmesh");
  Random random(8);
  int refused = 0, opened = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto inner = unwrap_file(format, good)->bytes;
    std::vector<std::byte> contents(inner.begin(), inner.end()), file(good.size());
    contents[static_cast<std::size_t>(random.between(0, static_cast<double>(inner.size())))] =
        static_cast<std::byte>(static_cast<int>(random.between(0, round % 2 == 0 ? 256 : 8)));
    wrap_file(format, contents, file);
    const Result<NavMesh> mesh = load_nav_mesh(file);
    ++(mesh ? opened : refused);
    if (!mesh) continue;
    ASSERT_TRUE(bytes_of(*mesh) == file);
    const Vec3 from = {2, 0, 2}, to = {2, 0, 11};
    ASSERT_TRUE(!has_path(*mesh, from, to) || mesh->make_field(to)->heading(from)->complete);
  }
  EXPECT_GT(refused, 300);
  EXPECT_GT(opened, 300);
}

}  // namespace
}  // namespace surefoot::test
