// `surefoot path`, and `horde` and `bake` with a navigation mesh.
#include <algorithm>
#include <sstream>

#include <surefoot/baked.hpp>
#include <surefoot/nav_mesh.hpp>

#include "program.hpp"

namespace surefoot::test {
namespace {

class Navigation : public ProgramTest {
 protected:
  // Two floors of 6 x 6 metres. The second is half a metre higher, across a gap of 2 metres.
  void write_level() {
    write("gap.obj",
          "v 1 0 1\nv 1 0 7\nv 7 0 7\nv 7 0 1\nv 9 .5 1\nv 9 .5 7\nv 15 .5 7\nv 15 .5 1\n"
          "f 1 2 3 4\nf 5 6 7 8\n");
  }
};

TEST_F(Navigation, APathJumpsTheGapAndItsScenarioArrives) {
  write_level();
  const app::JsonValue path = json({"path", "gap.obj", "--from", "2,3,4", "--to", "14,0.5,4",
                                    "--scenario", "way.json", "--picture", "way.png"});
  EXPECT_NEAR(path.at("length").number(), 13, 1) << "the straight line is 12";
  EXPECT_LT(distance(path.at("points").list().front().vec<3>(), {2, 0, 4}), 0.05);
  EXPECT_LT(distance(path.at("points").list().back().vec<3>(), {14, 0.5, 4}), 0.05);
  EXPECT_TRUE(read("way.png").starts_with("\x89PNG"));

  std::string rows = surefoot({"run", "way.json"}).out;
  rows = rows.substr(rows.rfind('\n', rows.size() - 2));
  std::replace(rows.begin(), rows.end(), ',', ' ');
  int tick = 0, character = 0;
  Vec3 end;
  std::istringstream(rows) >> tick >> character >> end.x >> end.y >> end.z;
  EXPECT_LT(distance(end, {14, 0.5, 4}), 0.05) << rows;
}

TEST_F(Navigation, APathSaysWhatIsWrong) {
  write_level();
  const Output cut_off =
      surefoot({"path", "gap.obj", "--from", "2,0,4", "--to", "14,0.5,4", "--jump", "0", "--json"});
  EXPECT_EQ(cut_off.exit_code, 3);
  EXPECT_NE(cut_off.out.find("\"complete\": false"), std::string::npos);
  expect_failure({"path", "gap.obj", "--from", "2,0,4"}, 2, {"--to"});
  expect_failure({"path", "gap.obj", "--from", "40,0,4", "--to", "2,0,4"}, 1,
                 {"gap.obj", "no floor"});
  expect_failure({"path", "gap.obj", "--from", "2,0,4", "--to", "2,0,4", "--scale", "1000"}, 1,
                 {"too many tiles", "--scale"});
  expect_failure({"path", "gap.obj", "--from", "2,0,4", "--to", "2,0,4", "--scenario", "gap.obj"},
                 2, {"overwritten"});
}

TEST_F(Navigation, AHordeCrossesALevelAlikeOnAnyThreads) {
  write_level();
  const auto horde = [&](const char* threads) {
    return json({"horde", "gap.obj", "--units", "20", "--goal", "12,0.5,4", "--ticks", "900",
                 "--positions", "end.csv", "--picture", "end.png", "--threads", threads});
  };
  const app::JsonValue report = horde("1");
  EXPECT_LT(report.at("mean_distance").number(), 2);
  EXPECT_EQ(report.at("hash").text(), horde("3").at("hash").text());
  const std::string rows = read("end.csv");
  EXPECT_TRUE(rows.starts_with("unit,x,y,z\n"));
  EXPECT_EQ(std::count(rows.begin(), rows.end(), '\n'), 21);
  expect_failure({"horde", "gap.obj", "--units", "900"}, 1, {"gap.obj", "units fit"});
  expect_failure({"horde", "gap.obj", "--goal", "40,0,4"}, 1, {"not on a floor"});
  expect_failure({"horde", "gap.obj", "--goal", "4,4"}, 2, {"X,Y,Z"});
}

TEST_F(Navigation, BakeStoresTheMeshWithTheLevel) {
  write_level();
  ASSERT_EQ(
      surefoot({"bake", "gap.obj", "--navigation", "--jump", "1.5", "-o", "gap.baked"}).exit_code,
      0);
  const std::string bytes = read("gap.baked");
  NavMesh mesh;
  ASSERT_TRUE(open_baked(std::as_bytes(std::span(bytes)), [&](const BakedItem3& item) {
    if (item.class_name == nav_mesh_class) mesh = *load_nav_mesh(item.data);
  }));
  EXPECT_EQ(mesh.settings().jump, 1.5);
  NavPath path;
  mesh.find_path({2, 0, 4}, {14, 0.5, 4}, path);
  EXPECT_TRUE(path.complete());
  EXPECT_EQ(surefoot({"info", "gap.baked"}).exit_code, 0);
}

}  // namespace
}  // namespace surefoot::test
