// Nodes: hierarchies, instances, names, parts and markers.
#include "loaders/gltf_writer.hpp"

namespace surefoot::test {
namespace {

Points placed(const LevelPart& part) {
  Points points = corners(part.mesh);
  for (Vec3& point : points) point = part.pose.rotation * point + part.pose.position;
  return points;
}

TEST_F(Gltf, ComposesTransformsDownTheHierarchy) {
  set_nodes(R"([{"children": [1], "translation": [1000000.001, 0, 0], "rotation": [0, 0, 1, 1]},
                {"children": [2], "matrix": [2,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,5,1]},
                {"mesh": 0, "scale": [3, 1, 1], "translation": [1, 0, 0]}])");
  EXPECT_TRUE(near(shown(), {{1000000.001, 2, 5}, {1000000.001, 8, 5}, {999998.001, 4, 5}}));
}

TEST_F(Gltf, KeepsTheWindingWhenMirrored) {
  set_nodes(R"([{"mesh": 0, "scale": [-1, 1, 1], "children": [1]},
                {"mesh": 0, "scale": [1, -1, 1]}])");
  EXPECT_EQ(shown(), (Points{{}, {0, 2, 0}, {-1, 0, 0}, {}, {-1, 0, 0}, {0, -2, 0}}));
}

TEST_F(Gltf, ChoosesTheScene) {
  set_nodes(R"([{"mesh": 0}, {"mesh": 0, "translation": [0, 0, 9]}])");
  EXPECT_EQ(shown().size(), 6);
  root["scenes"] = json::parse(R"([{"nodes": [0]}, {"nodes": [1]}])");
  EXPECT_EQ(shown(), triangle);
  root["scene"] = 1;
  EXPECT_EQ(shown(), (Points{{0, 0, 9}, {1, 0, 9}, {0, 2, 9}}));
  for (const char* key : {"scene", "scenes", "nodes"}) root.erase(key);
  EXPECT_EQ(shown(), triangle);
}

TEST_F(Gltf, PlacesGpuInstancesWithinTheirNode) {
  root["nodes"][0]["translation"] = {0, 0, 7};
  const std::size_t turns = add<std::int16_t>({0, 0, 0, 32767, 0, 0, 32767, 0}, int16, 4);
  root["accessors"][turns]["normalized"] = true;
  root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"ROTATION", turns},
      {"TRANSLATION", add<float>({0, 0, 0, 10, 0, 0}, float32, 3)},
      {"SCALE", add<float>({1, 1, 1, -2, 1, 1}, float32, 3)}};
  EXPECT_TRUE(
      near(shown(), {{0, 0, 7}, {1, 0, 7}, {0, 2, 7}, {10, 0, 7}, {10, -2, 7}, {12, 0, 7}}));
  EXPECT_TRUE(fails_with("/accessors/1/count", 1, "different counts"));
  expect_survives_any_value();
}

TEST_F(Gltf, NamesEachTriangle) {
  root["materials"] = json::parse(R"([{"name": "unused"}, {"name": "metal"}])");
  root["meshes"].push_back(json::parse(R"({"name": "Crate", "primitives": [
      {"attributes": {"POSITION": 0}, "material": 1}, {"attributes": {"POSITION": 0}}]})"));
  set_nodes(R"([{"name": "Hall", "children": [1, 2, 3]},
                {"mesh": 0}, {"mesh": 1}, {"mesh": 0, "name": "Floor"}])");
  const Level3 level = read(glb());
  EXPECT_EQ(names_of(level.mesh.objects, level.object_names),
            (Names{"Hall", "Crate", "Crate", "Floor"}));
  EXPECT_EQ(names_of(level.mesh.materials, level.material_names), (Names{"", "metal", "", ""}));
  EXPECT_TRUE(level.markers.empty());
}

TEST_F(Gltf, SkipsAndSeparatesWholeBranches) {
  set_nodes(R"([{"name": "Trees", "children": [1, 2]}, {"name": "Oak", "mesh": 0}, {"name": "Nest"},
                {"name": "Lift", "children": [4, 5], "translation": [0, 5, 0]},
                {"name": "Cabin", "mesh": 0}, {"name": "Door", "mesh": 0, "translation": [3, 0, 0]},
                {"name": "Door spot"}, {"name": "Floor", "mesh": 0}])");
  const Level3 level = read(glb(), {.skip = {"Trees", "Oak"}, .separate = {"Lift", "Door*"}});
  EXPECT_EQ(names_of(level.mesh.objects, level.object_names), Names{"Floor"});
  ASSERT_EQ(level.parts.size(), 2);
  EXPECT_EQ(level.parts[0].name, "Lift");
  EXPECT_EQ(names_of(level.parts[0].mesh.objects, level.object_names), Names{"Cabin"});
  EXPECT_EQ(level.parts[1].pose.position, (Vec3{3, 5, 0}));
  EXPECT_EQ(corners(level.parts[1].mesh), triangle);
  EXPECT_NE(level.marker("Door spot"), nullptr);
  EXPECT_EQ(level.marker("Nest"), nullptr);
}

TEST_F(Gltf, APartAtItsPoseIsWhereItWouldHaveBeen) {
  Random random(4);
  set_nodes(R"([{"children": [1]}, {"name": "Door", "mesh": 0}])");
  for (int round = 0; round < 100; ++round) {
    for (json& node : root["nodes"]) {
      const Rotation3 turn = random.turn<3>();
      const Vec3 move = random.point<3>(9);
      const Vec3 scale = random.point<3>(2);
      node["rotation"] = {turn.x, turn.y, turn.z, turn.w};
      node["translation"] = {move.x, move.y, move.z};
      node["scale"] = {scale.x, scale.y, round % 10 == 0 ? 0 : scale.z};
    }
    LevelOptions options = {.scale = 3, .up = round % 2 == 0 ? UpAxis::y : UpAxis::z};
    Points wanted = shown(options);
    options.separate = {"Door"};
    EXPECT_TRUE(near(placed(read(glb(), options).parts.at(0)), wanted)) << round;
  }
}

TEST_F(Gltf, MarkersKeepTheirRotationWithoutScale) {
  Random random(5);
  for (int round = 0; round < 100; ++round) {
    const Rotation3 turn = random.turn<3>();
    root["nodes"][0] = {
        {"name", "Spawn"}, {"rotation", {turn.x, turn.y, turn.z, turn.w}}, {"scale", {2, 3, 4}}};
    const Vec3 probe = random.point<3>(1);
    EXPECT_TRUE(near({read(glb()).markers.at(0).pose.rotation * probe}, {turn * probe}));
  }
}

TEST_F(Gltf, MarkersStayUprightWhenZIsUp) {
  set_nodes(R"([{"children": [1], "translation": [1, 2, 3]},
                {"name": "Spawn", "rotation": [0, 0, 1, 1]}])");
  const Pose3 pose = read(glb(), {.scale = 2, .up = UpAxis::z}).markers.at(0).pose;
  EXPECT_EQ(pose.position, (Vec3{2, 6, -4}));
  EXPECT_TRUE(near({pose.rotation * Vec3{0, 1, 0}, pose.rotation * Vec3{0, 0, 1}},
                   {{0, 1, 0}, forward(90)}));
}

TEST_F(Gltf, RejectsCycles) {
  EXPECT_TRUE(fails_with("/nodes/0/children", json::array({0}), "a cycle"));
  set_nodes(R"([{"children": [1]}, {"children": [2]}, {"mesh": 0, "children": [1]}])");
  EXPECT_TRUE(fails(glb(), "nodes[2].children[0]: a cycle: node 1 is its own ancestor"));
}

TEST_F(Gltf, FollowsSharedNodesButRejectsABlowUp) {
  const auto double_up = [&](int times) {
    for (int i = 0; i < times; ++i) {
      const std::size_t last = root["nodes"].size() - 1;
      root["nodes"].push_back({{"children", {last, last}}});
    }
  };
  double_up(3);
  EXPECT_EQ(shown().size(), 24);
  double_up(17);
  EXPECT_TRUE(fails_with("/nodes/0/name", std::string(4000, 'x'), "more bytes of names"));
  double_up(2000);
  EXPECT_TRUE(fails(glb(), "more triangles than the limit"));
  EXPECT_TRUE(fails_with("/nodes/0", json::object(), "more nodes than the limit"));
}

TEST_F(Gltf, WalksALongChain) {
  for (int i = 0; i < 50'000; ++i) root["nodes"].push_back({{"children", json::array({i})}});
  EXPECT_EQ(shown(), triangle);
}

}  // namespace
}  // namespace surefoot::test
