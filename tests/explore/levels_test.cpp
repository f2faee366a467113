// Opening levels of every kind, reloading them, and auditing them.
#include <bit>
#include <cmath>

#include "common/errors.hpp"
#include "explore/file_stamp.hpp"
#include "explore/play.hpp"
#include "support/editor_files.hpp"

namespace surefoot::test {
namespace {

using Levels = ScratchFiles;

TEST_F(Levels, AnyUnitAndAnyPlaceWalksAndDrawsExactly) {
  for (const auto& [units, offset] :
       {std::pair(100.0, Vec3{}), {0.001, {}}, {1, {3e8, -2e7, 5e8}}}) {
    Explorer explorer({.file = write("yard.obj", obj_yard(units, offset)), .units = units});
    EXPECT_TRUE(explorer.take_notices().empty());
    hold(explorer, 0.2);
    EXPECT_EQ(ground_of(explorer), "floor");
    put(explorer, offset + Vec3{0, 0, 1.5} * units);
    ASSERT_TRUE(walk_to(explorer, offset.x + 1.6 * units, offset.z + 1.5 * units, {.jump = true}));
    hold(explorer, 1);
    EXPECT_EQ(ground_of(explorer), "crate");

    const Patch& patch = explorer.stage()->render_mesh.at(0);
    for (const Vertex& vertex : patch.vertices) {
      const double quarters = (patch.origin.x - offset.x + vertex.position[0]) / units * 4;
      EXPECT_NEAR(quarters, std::round(quarters), 1e-5);
    }
  }
}

TEST_F(Levels, InTheWrongUnitsItSaysSo) {
  Explorer tiny({write("tiny.obj", obj_yard(0.01))});
  EXPECT_NE(tiny.take_notices().at(0).text.find("set the units"), std::string::npos);
  EXPECT_TRUE(tiny.camera.flying && tiny.aim());

  Explorer vast({write("vast.obj", obj_yard(100))});
  EXPECT_NE(vast.take_notices().at(0).text.find("set the units"), std::string::npos);
  vast.open({.file = folder / "vast.obj", .units = 100});
  await_notice(vast, "Opened");
  EXPECT_EQ(vast.game().hero_settings().height, 180);
}

TEST_F(Levels, WithoutAFloorItStartsInFlight) {
  Explorer explorer({write("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 9 9 0\nf 1 2 4 3\n")});
  EXPECT_NE(explorer.take_notices().at(0).text.find("No floor"), std::string::npos);
  hold(explorer, 5);
  EXPECT_TRUE(explorer.camera.flying && explorer.aim());
  explorer.set_flying(false);
  await_notice(explorer, "fell out");
  EXPECT_TRUE(explorer.camera.flying);
}

TEST_F(Levels, AMapsSolidsBecomeWalls) {
  const std::vector<std::string> rows = {"#######", "#..##.#", "#.###.#", "#.....#", "#######"};
  std::string text;
  for (const std::string& row : rows) text += row + "\n";
  Explorer explorer({write("maze.txt", text)});
  hold(explorer, 0.2);
  EXPECT_EQ(ground_of(explorer), "floor");
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 7; ++column) {
      EXPECT_NEAR(*explorer.game().world().floor_height({column + 0.5, 9, row + 0.5}),
                  rows[row][column] == '#' ? 2.5 : 0, 1e-9);
    }
  }
}

TEST_F(Levels, ABrushMapIsWalkedInItsOwnUnitsFromItsStart) {
  Explorer explorer({write("yard.map", brush_yard)});
  hold(explorer, 1);
  EXPECT_EQ(explorer.stage()->source.units, 32);
  EXPECT_LT(distance(feet(explorer), {64, 0, -96}), 0.5);
  EXPECT_TRUE(walk_to(explorer, 200, -96));
}

TEST_F(Levels, AnLdtkWorldIsExtruded) {
  Explorer explorer({write("rooms.ldtk", ldtk_rooms)});
  EXPECT_NEAR(*explorer.game().world().floor_height({0.5, 9, 0.5}), 2.5, 1e-9);
  EXPECT_NEAR(*explorer.game().world().floor_height({1.5, 9, 0.5}), 0, 1e-9);
  EXPECT_NEAR(*explorer.game().world().floor_height({5.5, 9, 1.5}), 2.5, 1e-9);
}

TEST_F(Levels, ATiledMapsObjectsAreExtrudedAndItsSpawnIsUsed) {
  Explorer explorer(
      {write("yard.tmx",
             R"(<map orientation="orthogonal" width="10" height="10" tilewidth="16" tileheight="16">
    <objectgroup name="walls"><object id="1" x="80" y="16" width="32" height="128"/></objectgroup>
    <objectgroup name="things"><object id="2" name="spawn" x="32" y="48"><point/></object></objectgroup>
    </map>)")});
  hold(explorer, 0.1);
  EXPECT_LT(distance(feet(explorer), {2, 0, 3}), 0.01);
  EXPECT_FALSE(walk_to(explorer, 9, 3));
  EXPECT_NEAR(feet(explorer).x, 4.7, 0.01);
}

TEST_F(Levels, OutlinesFollowCreasesAndNotSeams) {
  LevelMesh mesh;
  add_drawing(mesh, Box3{{0, 0, 0}, {1, 2, 3}}, 0);
  add_drawing(mesh, Box3{{0, 0, 0}, {1, 2, 3}}, 0);  // Doubled faces are common.
  const RenderMesh render_mesh =
      make_render_mesh(mesh, Shading::flat, [](std::size_t) { return 0U; });
  ASSERT_EQ(render_mesh.at(0).vertices.size(), 72U);
  for (const Vertex& vertex : render_mesh[0].vertices) EXPECT_EQ(std::popcount(vertex.creases), 2);
}

TEST_F(Levels, ReloadingKeepsThePlayerAndABadFileKeepsTheLevel) {
  Explorer explorer({write("yard.obj", obj_yard())});
  put(explorer, {-2, 0, 1});
  explorer.camera.look = {33, -10};
  write("yard.obj", obj_yard() + obj_box("rug", {{-3, 0, 0}, {-1, 0.1, 2}}));
  await_notice(explorer, "Reloaded");
  hold(explorer, 0.2);
  EXPECT_EQ(ground_of(explorer), "rug");
  EXPECT_LT(ground_distance(feet(explorer), {-2, 0, 1}), 1e-9);
  EXPECT_EQ(explorer.camera.look.heading, 33);

  write("yard.obj", "v 0 0 0\nf 1 2 3\n");
  const Notice notice = await_notice(explorer, "Kept the level");
  EXPECT_TRUE(notice.is_error);
  EXPECT_NE(notice.text.find("yard.obj: line 2"), std::string::npos) << notice.text;
  EXPECT_EQ(ground_of(explorer), "rug");
  std::filesystem::remove(folder / "yard.obj");
  await_notice(explorer, "no such file");

  write("yard.obj", obj_yard());
  await_notice(explorer, "Reloaded");
  hold(explorer, 0.5);
  EXPECT_EQ(ground_of(explorer), "floor");
  EXPECT_EQ(explorer.load_error(), "");
}

TEST_F(Levels, DoNotKeepThePlaygroundsExtraJumps) {
  Explorer explorer({});
  EXPECT_EQ(explorer.tuning().def.feel.air_jumps, 1U);
  explorer.open_file(write("yard.obj", obj_yard()));
  await_notice(explorer, "Opened");
  EXPECT_EQ(explorer.game().hero_settings().feel.air_jumps, 0U);
  EXPECT_EQ(explorer.game().hero_settings().feel.wall_jump_speed, 0);
}

TEST_F(Levels, ABufferBesideAGltfCountsAsPartOfIt) {
  const auto file = write("a.gltf", "{}");
  write("a.bin", "1");
  const std::string before = file_stamp(file);
  write("notes.txt", "1");
  EXPECT_EQ(file_stamp(file), before);
  write("a.bin", "12");
  EXPECT_NE(file_stamp(file), before);
}

TEST_F(Levels, AFileThatDoesNotOpenLeavesTheOldOneWatched) {
  EXPECT_THROW(Explorer({folder / "missing.obj"}), app::InputError);
  Explorer explorer({write("yard.obj", obj_yard())});
  explorer.open_file(write("photo.png", "\x89PNG\r\n\x1a\n"));
  await_notice(explorer, "photo.png");
  explorer.open_file(write("other.json", R"({"shapes": []})"));
  await_notice(explorer, "neither a map nor");
  write("yard.obj", obj_yard(2));
  await_notice(explorer, "Reloaded");
}

TEST_F(Levels, TheAuditRunsInTheBackgroundAndEachFindingCanBeFlownTo) {
  Explorer explorer({write("yard.obj", obj_yard(1, {}, true))});
  put(explorer, {0, 0, 0});
  explorer.start_audit();
  await_notice(explorer, "The audit found 1 leak, 0 traps");
  ASSERT_TRUE(explorer.report());
  const Vec3 leak = explorer.report()->findings.at(0).position;
  EXPECT_LT(ground_distance(leak, {-3.25, 0, 3.25}), 2);
  for (std::size_t i = 0; i < explorer.report()->findings.size(); ++i) {
    explorer.show_finding(i);
    const Vec3 way = explorer.report()->findings[i].position - explorer.camera.position;
    EXPECT_GT(dot(normalized(way), explorer.camera.look.ahead()), 0.9999);
    EXPECT_GT(length(way), 2);
    const Vec3 sight = way + Vec3{0, 0.45, 0};
    EXPECT_FALSE(explorer.game().world().cast_ray_any(
        {explorer.camera.position, sight, length(sight)}, {.mask = 1}));
  }

  write("yard.obj", obj_yard());
  await_notice(explorer, "Reloaded");
  EXPECT_TRUE(explorer.report_is_old());
  explorer.start_audit();
  await_notice(explorer, "The audit found 0 leaks");
  EXPECT_FALSE(explorer.report_is_old());
}

TEST_F(Levels, ASavedReportOpens) {
  Explorer explorer({write("yard.obj", obj_yard(1, {}, true))});
  Process audit({program("surefoot"), "audit", "yard.obj", "--start", "0,0,0", "--json"}, "",
                folder);
  ASSERT_EQ(audit.wait(), 3) << audit.err();
  explorer.open_file(write("report.json", audit.out()));
  ASSERT_EQ(explorer.take_notices().size(), 1U);
  explorer.show_finding(0);
  EXPECT_TRUE(explorer.camera.flying);
  EXPECT_NE(explorer.take_notices().at(0).text.find("leak"), std::string::npos);
}

}  // namespace
}  // namespace surefoot::test
