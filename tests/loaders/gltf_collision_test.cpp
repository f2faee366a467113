// What blocks in a glTF: physics extensions, hints in names, skins and morph targets.
#include <surefoot/collide.hpp>

#include "loaders/gltf_writer.hpp"

namespace surefoot::test {
namespace {

constexpr double nothing = -99;

// Mesh 0 is a cube from -1 to 1.
class GltfCollision : public Gltf {
 protected:
  GltfCollision() {
    primitive()["attributes"]["POSITION"] = add<float>(
        {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1},
        float32, 3);
    primitive()["indices"] =
        add<std::uint8_t>({0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                           2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
                          uint8, 1);
  }

  // A node's "khr" or "omi" stands for its physics extension.
  void set_scene(const char* nodes, const char* shapes = "[]") {
    set_nodes(nodes);
    for (json& node : root["nodes"]) {
      if (node.contains("khr")) node["extensions"]["KHR_physics_rigid_bodies"] = node["khr"];
      if (node.contains("omi")) node["extensions"]["OMI_physics_body"] = node["omi"];
      node.erase("khr");
      node.erase("omi");
    }
    root["extensions"]["KHR_implicit_shapes"]["shapes"] = json::parse(shapes);
    root["extensions"]["OMI_physics_shape"]["shapes"] = json::parse(shapes);
  }

  Level3 level(const LevelOptions& options = {}) const { return read(glb(), options); }

  // The objects that block.
  Names blocking(const LevelOptions& options = {}) const {
    const Level3 loaded = level(options);
    Names names = names_of(loaded.mesh.objects, loaded.object_names);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
  }

  static double top_at(const Level3& level, double x, double z = 0) {
    World3 world;
    EXPECT_TRUE(level.add_to(world));
    const Found<double> height = world.floor_height({x, 100, z});
    return height ? *height : nothing;
  }

  static bool warns(const Level3& level, const std::string& words) {
    return std::ranges::any_of(level.warnings, [&](const std::string& warning) {
      return warning.find(words) != std::string::npos;
    });
  }

  void set_mixed_scene() {
    set_scene(R"([{"name": "Floor", "mesh": 0, "khr": {"collider": {"geometry": {"node": 0}}}},
      {"name": "Ball", "translation": [5, 0, 0], "khr": {"collider": {"geometry": {"shape": 0}}}},
      {"name": "Rock", "translation": [9, 0, 0], "mesh": 0, "rotation": [0, 0.6, 0, 0.8],
       "khr": {"motion": {}, "collider": {"geometry": {"node": 2, "convexHull": true}}}},
      {"name": "Goal", "translation": [0, 7, 0], "khr": {"trigger": {"geometry": {"shape": 1}}}},
      {"name": "Grass", "mesh": 0, "translation": [20, 0, 0]}])",
              R"([{"type": "sphere", "sphere": {"radius": 2}},
                  {"type": "capsule", "capsule": {"height": 1, "radiusTop": 1}}])");
  }
};

TEST_F(GltfCollision, CollidersBlockInPlaceOfMeshes) {
  set_mixed_scene();
  const Level3 loaded = level();
  EXPECT_EQ(blocking(), (Names{"Ball", "Floor", "Rock"}));
  EXPECT_EQ(top_at(loaded, 0), 1);
  EXPECT_NEAR(top_at(loaded, 6), std::sqrt(3), 1e-9);
  EXPECT_TRUE(warns(loaded, "Grass"));
  ASSERT_EQ(loaded.triggers.size(), 1U);
  EXPECT_EQ(loaded.triggers[0].pose.position, (Vec3{0, 7, 0}));
  EXPECT_EQ(loaded.rules.back().effect, LevelEffect::left_out);
  EXPECT_EQ(loaded.rules.back().objects, Names{"Grass"});
  EXPECT_EQ(loaded.rules.back().triangles, 12U);

  const Shape3 shape = *loaded.mesh.shape();
  EXPECT_TRUE(overlap(Sphere{{9, 0, 0}, 0.1}, shape));
  for (const auto& [x, name] : {std::pair{0.0, "Floor"}, {5.0, "Ball"}, {9.0, "Rock"}}) {
    const Hit3 hit = cast_ray({{x, 9, 0}, {0, -1, 0}}, shape).value();
    const std::uint32_t index = loaded.mesh.triangle_at(hit.part, hit.primitive);
    EXPECT_EQ(loaded.object_names[loaded.mesh.objects[index]], name);
  }
  EXPECT_EQ(blocking({.ignore_physics = true}), (Names{"Floor", "Grass", "Rock"}));
  EXPECT_EQ(level({.separate = {"Ball"}}).parts.at(0).mesh.solids.size(), 1U);
}

TEST_F(GltfCollision, ImplicitShapesHaveTheSizesOfTheirSpecs) {
  const struct {
    const char *family, *shape, *scale;
    Vec3 corner;
  } cases[] = {
      {"khr", R"({"type": "box"})", "[1, -2, 3]", {0.5, 1, 1.5}},
      {"khr", R"({"type": "sphere"})", "[2, 4, 6]", {1, 2, 3}},
      {"khr", R"({"type": "capsule"})", "[1, 1, 1]", {0.25, 0.5, 0.25}},
      {"khr", R"({"type": "capsule"})", "[1, 2, 1]", {0.25, 1, 0.25}},
      {"khr", R"({"type": "cylinder"})", "[2, 1, 2]", {0.5, 0.25, 0.5}},
      {"khr", R"({"type": "plane", "plane": {"sizeX": 4}})", "[1, 1, 3]", {2, 0, 1000}},
      {"omi", R"({"type": "capsule"})", "[1, 1, 1]", {0.5, 1, 0.5}},
      {"omi",
       R"({"type": "capsule", "capsule": {"radius": 1, "height": 3}})",
       "[1, 1, 1]",
       {1, 1.5, 1}},
      {"omi", R"({"type": "cylinder"})", "[1, 1, 2]", {0.5, 1, 1}},
      {"omi", R"({"type": "convex", "convex": {"mesh": 0}})", "[1, 2, 1]", {1, 2, 1}},
      {"omi", R"({"type": "trimesh", "trimesh": {"mesh": 0}})", "[3, 2, 1]", {3, 2, 1}},
  };
  for (const auto& [family, shape, scale, corner] : cases) {
    const json node = {
        {"scale", json::parse(scale)},
        {family, json::parse(R"({"collider": {"shape": 0, "geometry": {"shape": 0}}})")}};
    set_scene(json::array({node}).dump().c_str(), ("[" + std::string(shape) + "]").c_str());
    const Box3 bounds = level().mesh.shape()->bounds();
    EXPECT_TRUE(near({bounds.min, bounds.max}, {-corner, corner}, 1e-4))
        << family << shape << scale;
  }
}

TEST_F(GltfCollision, AConeKeepsItsPointUpAndAZeroScaleDisablesAShape) {
  set_scene(
      R"([{"scale": [1, -1, 1], "khr": {"collider": {"geometry": {"shape": 0}}}},
                {"scale": [0, 0, 0], "khr": {"collider": {"geometry": {"shape": 0}}}}])",
      R"([{"type": "cylinder", "cylinder": {"height": 2, "radiusBottom": 2, "radiusTop": 0}}])");
  EXPECT_EQ(level().mesh.solids.size(), 1U);
  EXPECT_NEAR(top_at(level(), 1), 0, 1e-6);
}

TEST_F(GltfCollision, GeometryComesFromANodeAndItsChildren) {
  set_scene(R"([{"translation": [10, 0, 0], "khr": {"collider": {"geometry": {"node": 1}}}},
                {"mesh": 0, "children": [2]}, {"mesh": 0, "translation": [5, 3, 0]}])");
  root["scenes"] = json::parse(R"([{"nodes": [0]}])");
  EXPECT_EQ(top_at(level(), 10), 1);
  EXPECT_EQ(top_at(level(), 15), 4);
  EXPECT_EQ(level().warnings, Names{});
}

TEST_F(GltfCollision, ACompoundTriggerIsOneTrigger) {
  set_scene(R"([{"name": "Zone", "children": [1, 2, 3], "omi": {"trigger": {"nodes": [1, 2]}}},
                {"omi": {"trigger": {"shape": 0}}, "mesh": 0},
                {"omi": {"trigger": {"shape": 0}}, "translation": [3, 0, 0]},
                {"name": "Other", "omi": {"trigger": {"shape": 0}}}, {"name": "Floor", "mesh": 0}])",
            R"([{"type": "box"}])");
  const Level3 loaded = level();
  ASSERT_EQ(loaded.triggers.size(), 2U);
  EXPECT_EQ(loaded.triggers[0].mesh.shape()->bounds().max.x, 3.5);
  EXPECT_EQ(loaded.triggers[1].name, "Other");
  EXPECT_EQ(blocking(), Names{"Floor"});
  EXPECT_TRUE(warns(loaded, "triggers but no colliders"));
}

TEST_F(GltfCollision, WhatCannotBeReadIsNeverPassedOver) {
  set_scene(R"([{"mesh": 0, "khr": {"collider": {"geometry": {"shape": 0}}}}])",
            R"([{"type": "torus"}])");
  EXPECT_TRUE(warns(level(), "torus"));
  EXPECT_EQ(top_at(level(), 0), 1);
  EXPECT_TRUE(
      fails_with("/extensionsRequired/0", "KHR_implicit_shapes", "shapes[0]: a shape of type"));
  EXPECT_TRUE(fails_with("/extensionsRequired/0", "OMI_collider", "OMI_collider"));
  EXPECT_TRUE(fails_with("/nodes/0/extensions/KHR_physics_rigid_bodies/collider/geometry/shape", 1,
                         "an index into \"shapes\", which has 1"));
  root["extensionsUsed"] = {"MSFT_rigid_bodies"};
  root["extensionsRequired"] = {"ACME_portals", "KHR_lights_punctual"};
  EXPECT_TRUE(warns(level(), "MSFT_rigid_bodies") && warns(level(), "ACME_portals"));
  EXPECT_FALSE(warns(level(), "lights"));
}

TEST_F(GltfCollision, SurvivesAnyPhysicsValue) {
  set_mixed_scene();
  expect_survives_any_value();
}

TEST_F(GltfCollision, BakingKeepsSolidsTriggersAndWarnings) {
  set_mixed_scene();
  const std::vector<std::byte> bytes = bake_level(write("source.glb", glb())).value();
  for (const LevelOptions& options :
       {LevelOptions{}, {.scale = 2, .up = UpAxis::z, .skip = {"Floor"}, .separate = {"Ball"}}}) {
    const Level3 baked = read(bytes_of(bytes), options), source = level(options);
    const Box3 got = baked.mesh.shape()->bounds(), wanted = source.mesh.shape()->bounds();
    EXPECT_TRUE(near({got.min, got.max}, {wanted.min, wanted.max}));
    EXPECT_EQ(names_of(baked.mesh.objects, baked.object_names),
              names_of(source.mesh.objects, source.object_names));
    EXPECT_EQ(baked.parts.size(), source.parts.size());
    EXPECT_EQ(baked.triggers.at(0).pose.position, source.triggers.at(0).pose.position);
    EXPECT_EQ(baked.warnings, source.warnings);
  }
  EXPECT_TRUE(bake_level(write("again.baked", bytes_of(bytes))).value() == bytes);
}

TEST_F(GltfCollision, HonoursGodotsHints) {
  set_scene(
      R"([{"name": "A-col", "mesh": 0}, {"name": "B-convcolonly.001", "mesh": 0, "translation": [5, 0, 0]},
                {"name": "C-noimp", "children": [3, 4]}, {"name": "D-col", "mesh": 0}, {"name": "Spawn"},
                {"name": "E_NavMesh2", "mesh": 0, "children": [6]}, {"name": "Protocol", "mesh": 0, "translation": [9, 0, 0]},
                {"name": "F$occonly x", "mesh": 0}, {"name": "G-colonly"}])");
  EXPECT_EQ(blocking(), (Names{"A-col", "B-convcolonly.001", "Protocol"}));
  EXPECT_EQ(level().mesh.solids.size(), 1U);
  EXPECT_EQ(level().marker("Spawn"), nullptr);
  EXPECT_TRUE(warns(level(), "has no mesh") && warns(level(), "unlike in Godot"));
  EXPECT_FALSE(warns(level({.separate = {"Protocol"}}), "unlike in Godot"));
  EXPECT_EQ(blocking({.ignore_name_hints = true}).size(), 6U);
}

TEST_F(GltfCollision, AProxyReplacesOnlyItsArt) {
  set_scene(
      R"([{"name": "Floor", "mesh": 0, "scale": [50, 0.1, 50]}, {"name": "Tree_2", "mesh": 0, "scale": [3, 9, 3]},
                {"name": "Tree_2.001", "mesh": 0, "translation": [9, 0, 0]}, {"mesh": 0}])");
  for (const std::string proxy :
       {"UCX_Tree_2", "UBX_Tree_2_01", "USP_tree_2_00", "UCP_Tree_2_00", "Tree_2_collider",
        "Tree_2_Collider.002", "Tree_2-colonly", "Tree_2-convcolonly"}) {
    root["nodes"][3]["name"] = proxy;
    Names wanted = {"Floor", "Tree_2.001", proxy};
    std::sort(wanted.begin(), wanted.end());
    EXPECT_EQ(blocking(), wanted);
    EXPECT_EQ(level().warnings, Names{});
    EXPECT_EQ(blocking({.skip = {"Floor"}, .separate = {"Tree_2"}}), Names{"Tree_2.001"});
  }
  EXPECT_EQ(level({.separate = {"Tree_2"}}).parts.at(0).name, "Tree_2");
  EXPECT_EQ(blocking({.skip = {"Tree_2"}}), (Names{"Floor", "Tree_2.001"}));
}

TEST_F(GltfCollision, AProxyReplacesTheGroupOrTheCopyThatItLiesIn) {
  set_scene(R"([{"name": "Hut", "children": [1]}, {"name": "Roof", "mesh": 0, "scale": [4, 4, 4]},
                {"name": "Hut", "children": [3], "translation": [20, 0, 0]}, {"name": "Far roof", "mesh": 0},
                {"name": "Hut_collider", "mesh": 0}])");
  EXPECT_EQ(blocking(), (Names{"Far roof", "Hut_collider"}));
}

TEST_F(GltfCollision, AProxyOfAnotherNameIsPairedByPlaceWithAWarning) {
  set_scene(R"([{"name": "Floor", "mesh": 0, "scale": [50, 0.1, 50]}, {"name": "Rock", "mesh": 0},
                {"name": "Cube_collider", "mesh": 0, "scale": [0.9, 0.9, 1.1]}])");
  EXPECT_EQ(blocking(), (Names{"Cube_collider", "Floor"}));
  EXPECT_TRUE(warns(level(), "Rock"));
  root["nodes"][2]["scale"] = {50, 9, 50};  // Walls round the level.
  EXPECT_EQ(blocking(), (Names{"Cube_collider", "Floor", "Rock"}));
  EXPECT_TRUE(warns(level(), "no art was found"));
}

TEST_F(GltfCollision, UnrealsSpheresAndCapsulesAreRound) {
  // An octahedron with a second belt of corners, 2 along X from the first.
  primitive() = {{"mode", 5},
                 {"attributes",
                  {{"POSITION", add<float>({-2, 0, 0, -1, 1, 0, -1, 0,  1, -1, -1, 0,  -1, 0, -1,
                                            1,  1, 0, 1,  0, 1, 1,  -1, 0, 1,  0,  -1, 2,  0, 0},
                                           float32, 3)}}}};
  set_scene(R"([{"name": "UCP_Log", "mesh": 0}])");
  EXPECT_NEAR(top_at(level(), 0, 0.6), 0.8, 1e-9);
  root["nodes"][0]["scale"] = {1, 3, 1};  // No longer a capsule.
  EXPECT_NEAR(top_at(level(), 0, 0.5), 1.5, 1e-6);
}

TEST_F(GltfCollision, WarnsWhenNothingBlocks) {
  set_scene(R"([{"name": "Camera"}, {"name": "Walk-navmesh", "mesh": 0}])");
  EXPECT_TRUE(warns(level(), "nothing blocks") && warns(level(), "-navmesh"));
  root["scenes"] = json::parse(R"([{"nodes": [0]}, {"name": "Level", "nodes": [1]}])");
  EXPECT_TRUE(warns(level(), "scene 1") && warns(level(), "Level"));
  EXPECT_TRUE(fails_with("/scenes/0/nodes", json::array(), "scene 1"));
}

TEST_F(Gltf, JointsPlaceASkinnedMeshAfterItsMorphTargets) {
  set_nodes(R"([{"mesh": 0, "skin": 0, "translation": [0, 50, 0]},
                {"translation": [10, 0, 0], "children": [2]}, {"scale": [2, 2, 2]}])");
  primitive()["attributes"]["JOINTS_0"] =
      add<std::uint8_t>({0, 9, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}, uint8, 4);
  primitive()["attributes"]["WEIGHTS_0"] =
      add<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}, float32, 4);
  const std::size_t binds = add<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
                                        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1},
                                       float32, 16);
  root["accessors"][binds]["type"] = "MAT4";
  root["skins"] = {{{"joints", {1, 2}}, {"inverseBindMatrices", binds}}};
  EXPECT_TRUE(near(shown(), {{10, 0, 0}, {12, 0, 6}, {10, 3, 3}}));

  primitive()["targets"] = {{{"POSITION", 0}}};
  root["meshes"][0]["weights"] = json::array({1});
  EXPECT_TRUE(near(shown(), {{10, 0, 0}, {14, 0, 6}, {10, 6, 3}}));
  EXPECT_TRUE(
      fails_with("/skins/0/joints", json::array({1}), "follows joint 1, but the skin has 1"));
  EXPECT_TRUE(fails_with("/skins/0/joints", {1, 1, 1}, "3 joints, but 2 inverse bind matrices"));
  expect_survives_any_value();
}

TEST_F(Gltf, ANodesMorphWeightsOverrideItsMeshs) {
  set_nodes(R"([{"mesh": 0}, {"mesh": 0, "weights": [0, -0.5]}])");
  primitive()["targets"] = {{{"POSITION", add_accessor(float32, 3, 3)}}, {{"POSITION", 0}}};
  root["meshes"][0]["weights"] = {1, 2};
  EXPECT_EQ(shown(), (Points{{0, 0, 0}, {3, 0, 0}, {0, 6, 0}, {0, 0, 0}, {0.5, 0, 0}, {0, 1, 0}}));
}

}  // namespace
}  // namespace surefoot::test
