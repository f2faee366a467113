// Containers, buffers, accessors and primitives.
#include "loaders/gltf_writer.hpp"

namespace surefoot::test {
namespace {

constexpr const char* triangle_base64 = "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA";

TEST_F(Gltf, FindsItsDataAnywhere) {
  std::filesystem::create_directory(folder / "sub");
  write(u8"sub/my dätä.bin", data);
  write("100%25.bin", data + "more");
  for (const std::string& uri :
       Names{"sub/my dätä.bin", "sub/my%20d%C3%A4t%c3%a4.bin", "sub\\my dätä.bin", "100%25.bin",
             std::string("data:application/gltf-buffer;base64,") + triangle_base64,
             std::string("data:;base64,\n") + triangle_base64 + "AA=="}) {
    EXPECT_EQ(corners(read(with_uri(uri)).mesh), triangle) << uri;
  }
  EXPECT_EQ(corners(read("\xef\xbb\xbf\r\n" + with_uri("100%25.bin")).mesh), triangle);
  EXPECT_EQ(corners(read(glb(chunk("MINE", "anything", 0))).mesh), triangle);
  EXPECT_TRUE(load_level(write("mislabelled.OBJ", glb())));
  // The URL-safe alphabet without padding, and last groups with bits to spare.
  for (const char* end : {"-_8", "B", "AB==", "A B/="}) {
    EXPECT_EQ(corners(read(with_uri(std::string("data:;base64,") + triangle_base64 + end)).mesh),
              triangle);
  }
}

TEST_F(Gltf, ReadsReferencesOnlyAsRegularLocalFiles) {
  write("short.bin", data.substr(0, 30));
  std::filesystem::create_directory(folder / "sub");
  EXPECT_TRUE(fails(with_uri("gone.bin"), "buffers[0]: \"gone.bin\": no such file"));
  EXPECT_TRUE(fails(with_uri("short.bin"), "cut short: it has 30 of 36 bytes"));
  EXPECT_TRUE(fails(with_uri("sub"), "is a folder"));
  EXPECT_TRUE(fails(with_uri("short.bin%00.png"), "zero byte"));
  EXPECT_TRUE(fails(with_uri("scheme://sub/data.bin"), "only local files"));
  EXPECT_TRUE(fails(with_uri("%2f%2fsub/data.bin"), "only local files"));
  EXPECT_TRUE(fails(with_uri("data:;base64,AA!A"), "character 3 of the base64"));
  EXPECT_TRUE(fails(with_uri("data:;base64,AAé"), "character 3 of the base64"));
  EXPECT_TRUE(fails(with_uri("data:;base64,AAAA"), "needs 36 bytes"));
  EXPECT_TRUE(fails(root.dump(), "buffers[0]: has no \"uri\""));
}

TEST_F(Gltf, IgnoresRenderingData) {
  root["images"] = json::parse(R"([{"uri": "gone.png"}, {"bufferView": 99}, 7])");
  root["buffers"].push_back({{"uri", "animations.bin"}, {"byteLength", 9}});
  root["animations"] = "broken";
  root["extensionsRequired"] = {"KHR_texture_basisu", "ACME_packing"};
  EXPECT_EQ(shown(), triangle);
  EXPECT_TRUE(fails_with("/meshes/0/primitives/0/extensions/ACME_packing", json::object(),
                         "needs the extension \"ACME_packing\""));
}

TEST_F(Gltf, WindsEveryModeTheSameWay) {
  primitive()["attributes"]["POSITION"] =
      add<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0}, float32, 3);
  const auto expect_facing_z = [&](int mode, double wanted_area) {
    primitive()["mode"] = mode;
    const LevelMesh mesh = read(glb()).mesh;
    EXPECT_EQ(area(mesh), wanted_area);
    for (const TriangleIndices& t : mesh.triangles) EXPECT_GT(area_vector(mesh, t).z, 0);
  };
  expect_facing_z(5, 1.5);
  primitive()["indices"] = add<std::uint8_t>({0, 1, 3, 4}, uint8, 1);
  expect_facing_z(6, 1.5);
  primitive()["indices"] = add<std::uint16_t>({0, 1, 2, 3}, uint16, 1);
  expect_facing_z(5, 1);
  primitive()["indices"] = add<std::uint32_t>({0, 1, 4}, uint32, 1);
  expect_facing_z(4, 1);
  for (int mode = 0; mode < 4; ++mode) {
    EXPECT_TRUE(fails_with("/meshes/0/primitives/0/mode", mode, "holds no triangles"));
  }
}

TEST_F(Gltf, ReadsQuantisedAndInterleavedPositions) {
  const auto expect_read = [&](std::size_t accessor, int stride, const Points& plain,
                               const Points& normalised) {
    primitive()["attributes"]["POSITION"] = accessor;
    root["accessors"][accessor].update({{"type", "VEC3"}, {"byteOffset", stride / 4}});
    root["bufferViews"][accessor]["byteStride"] = stride;
    EXPECT_EQ(shown(), plain);
    root["accessors"][accessor]["normalized"] = true;
    EXPECT_EQ(shown(), normalised);
  };
  expect_read(add<std::int8_t>({9, -128, 0, 0, 9, 0, 127, 0, 9, 0, 0, -127}, int8, 4), 4,
              {{-128, 0, 0}, {0, 127, 0}, {0, 0, -127}}, {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}});
  expect_read(add<std::uint8_t>({9, 255, 0, 0, 9, 0, 51, 0, 9, 0, 0, 0}, uint8, 4), 4,
              {{255, 0, 0}, {0, 51, 0}, {}}, {{1, 0, 0}, {0, 0.2, 0}, {}});
  expect_read(add<std::int16_t>({9, -32768, 0, 0, 9, 0, 32767, 0, 9, 0, 0, 0}, int16, 4), 8,
              {{-32768, 0, 0}, {0, 32767, 0}, {}}, {{-1, 0, 0}, {0, 1, 0}, {}});
  expect_read(add<std::uint16_t>({9, 65535, 0, 0, 9, 0, 13107, 0, 9, 0, 0, 0}, uint16, 4), 8,
              {{65535, 0, 0}, {0, 13107, 0}, {}}, {{1, 0, 0}, {0, 0.2, 0}, {}});
}

TEST_F(Gltf, AppliesSparseValues) {
  const std::size_t places = add_view(bytes_of<std::uint8_t>({0, 2, 1, 3}));
  const std::size_t values = add_view(bytes_of<float>({5, 5, 5, 7, 7, 7}));
  json sparse = {{"count", 2},
                 {"indices", {{"bufferView", places}, {"componentType", uint8}}},
                 {"values", {{"bufferView", values}}}};
  root["accessors"][0]["sparse"] = sparse;
  EXPECT_EQ(shown(), (Points{{5, 5, 5}, {1, 0, 0}, {7, 7, 7}}));
  root["accessors"][0].erase("bufferView");
  EXPECT_EQ(shown(), (Points{{5, 5, 5}, {0, 0, 0}, {7, 7, 7}}));

  sparse["values"] = {{"bufferView", places}, {"byteOffset", 1}};
  primitive()["indices"] = add_accessor(uint8, 1, 3);
  root["accessors"][1]["sparse"] = sparse;
  EXPECT_EQ(shown(), (Points{{7, 7, 7}, {5, 5, 5}, {0, 0, 0}}));

  EXPECT_TRUE(fails_with("/accessors/0/sparse/indices/byteOffset", 1, "index 1 is 1; they must"));
  EXPECT_TRUE(fails_with("/accessors/0/sparse/indices/byteOffset", 2, "index 1 is 3; they must"));
  EXPECT_TRUE(fails_with("/accessors/0/sparse/count", 3, "sparse: needs 36 bytes"));
  expect_survives_any_value();
}

TEST_F(Gltf, RejectsWithThePathAndTheCause) {
  primitive()["indices"] = add<std::uint16_t>({0, 1, 2}, uint16, 1);
  const std::tuple<const char*, json, const char*> cases[] = {
      {"/asset/version", "1.0", "asset.version: this is glTF \"1.0\""},
      {"/asset", nullptr, "\"asset\" is missing"},
      {"/scene", 0, "scene: expected an index into \"scenes\", which has 0 entries"},
      {"/nodes/0/mesh", "0", "nodes[0].mesh: expected an index into \"meshes\""},
      {"/nodes/0/scale", {1, 1}, "nodes[0].scale: expected a list of 3 numbers"},
      {"/nodes/0/scale", {1e300, 1, 1}, "nodes[0]: a coordinate comes to"},
      {"/nodes/0/rotation", {0, 0, 0, 0}, "nodes[0]: a rotation must be finite and not zero"},
      {"/nodes/0/matrix", {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, "column by column"},
      {"/meshes/0/primitives/0/mode", 7, "meshes[0].primitives[0].mode: expected a whole"},
      {"/accessors/0/count", 2, "primitives[0]: index 2 is 2, but there are 2 vertices"},
      {"/accessors/0/count", 2e9, "accessors[0]: needs 24000000000 bytes from byte 0"},
      {"/accessors/0/byteOffset", -4, "accessors[0].byteOffset: expected a whole number"},
      {"/accessors/0/type", "VEC2", "accessors[0]: its type must be VEC3"},
      {"/accessors/0/bufferView", nullptr, "accessors[0]: has no data"},
      {"/accessors/1/count", 2, "2 corners do not make whole triangles"},
      {"/accessors/1/count", 2e9, "more triangles than the limit"},
      {"/accessors/1/componentType", int16, "indices must be unsigned"},
      {"/bufferViews/0/byteStride", 8, "overlap"},
      {"/bufferViews/0/byteOffset", 8, "bufferViews[0]: needs 36 bytes from byte 8 of buffers[0]"},
      {"/buffers/0/byteLength", 99, "buffers[0]: needs 99 bytes"},
      {"/buffers/0", {{"uri", "a.bin"}, {"byteLength", 2147483647}}, "limit of 2000 MiB"},
  };
  for (const auto& [pointer, value, cause] : cases) {
    EXPECT_TRUE(fails_with(pointer, value, cause)) << pointer;
  }
  root["nodes"][0]["mesh"] = 0.0;
  EXPECT_EQ(shown(), triangle);

  data.replace(0, 4, bytes_of<float>({std::numeric_limits<float>::infinity()}));
  EXPECT_TRUE(fails(glb(), "must be finite"));
}

TEST_F(Gltf, RejectsBadJsonWithItsPlace) {
  EXPECT_TRUE(fails("{\r\n \"a\": [1,]}", "line 2, column 10: not valid JSON"));
  EXPECT_TRUE(fails("{\"a\": [1,", "line 1, column 10: the JSON stops before its end"));
  EXPECT_TRUE(fails("{\"a\": 1}", "not glTF"));
  EXPECT_TRUE(fails("{\"extras\":" + std::string(1'000'000, '['), "[0][0]...: JSON nested"));
  std::string zeros = "{\"a\":[";
  for (int i = 0; i < 8'000'000; ++i) zeros += "0,";
  EXPECT_TRUE(fails(zeros, "more JSON values than the limit"));
}

TEST_F(Gltf, RejectsEveryTruncationAndSurvivesMutation) {
  primitive()["indices"] = add<std::uint16_t>({0, 1, 2}, uint16, 1);
  write("data.bin", data);
  for (const std::string& bytes : {glb(), with_uri("data.bin")}) {
    for (std::size_t size = 4; size < bytes.size(); ++size) {
      EXPECT_TRUE(fails(bytes.substr(0, size), "cut short")) << size;
    }
    expect_survives_mutation(bytes, 2000);
  }
}

}  // namespace
}  // namespace surefoot::test
