// Files that ask for too much, given to the real command under a cap on its memory.
#include <fmt/core.h>

#include "cli/program.hpp"

namespace surefoot::test {
namespace {

std::string times(std::size_t count, const std::string& text) {
  std::string all;
  all.reserve(count * text.size());
  while (count-- > 0) all += text;
  return all;
}

// A glTF whose mesh is a strip over `positions` positions, all zero. Accessor 1 has three indices.
std::string gltf(const std::string& more, std::size_t positions = 3, const char* primitive = "") {
  return fmt::format(R"({{"asset": {{"version": "2.0"}},
    "buffers": [{{"uri": "data:,%00%00%00%00%00%00%00%00%00%00%00%20", "byteLength": 12}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 12}}],
    "accessors": [{{"componentType": 5121, "type": "VEC3", "count": {}, "sparse": {{"count": 1,
        "indices": {{"bufferView": 0, "componentType": 5121}}, "values": {{"bufferView": 0}}}}}},
      {{"bufferView": 0, "componentType": 5125, "type": "SCALAR", "count": 3}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5{}}}]}}]{}}})",
                     positions, primitive, more);
}

// Each node has the next one twice, so that the last is shown 2 to the power of `levels` times.
std::string doubling_nodes(int levels, const char* last = R"({"mesh": 0})") {
  std::string nodes = R"(, "nodes": [)";
  for (int i = 1; i <= levels; ++i) nodes += fmt::format(R"({{"children": [{0}, {0}]}},)", i);
  return nodes + last + "]";
}

std::string tmx(const std::string& body, const std::string& size = "width='2' height='2'") {
  return "<map tilewidth='8' tileheight='8' " + size + ">" + body + "</map>";
}

std::string objects(const std::string& list) {
  return tmx("<objectgroup>" + list + "</objectgroup>");
}

class Limits : public ProgramTest {
 protected:
  Limits() { memory_cap = 1024; }

  static Words command_for(const std::string& file) {
    return {file.ends_with(".json") ? "run" : "info", file};
  }

  void expect_rejected(const std::string& file, const std::string& bytes,
                       const std::string& cause) {
    write(file, bytes);
    expect_failure(command_for(file), 1, {file + ": ", cause});
  }

  // Raises the memory cap until the command succeeds, so that memory runs out at many points.
  void expect_clear_without_memory(const Words& command) {
    SCOPED_TRACE(command[1]);
    int refusals = 0;
    for (memory_cap = 40; memory_cap < 1024; memory_cap += memory_cap / 5) {
      const Output output = surefoot(command);
      if (output.exit_code == 0) break;
      ++refusals;
      EXPECT_EQ(output.exit_code, 1) << memory_cap << " MiB: " << output.err;
      EXPECT_NE(output.err.find(command[1]), std::string::npos) << output.err;
      EXPECT_NE(output.err.find(" memory "), std::string::npos) << output.err;
    }
    EXPECT_GT(refusals, 1);
    EXPECT_LT(memory_cap, 1024U);
  }
};

TEST_F(Limits, LargeFilesAreNotRead) {
  for (const auto& [file, megabytes] : {std::pair("a.obj", 2000),
                                        {"a.glb", 2000},
                                        {"a.tmx", 256},
                                        {"a.csv", 256},
                                        {"a.json", 256}}) {
    write(file, "");
    std::filesystem::resize_file(folder / file, (std::uintmax_t{1} << 20) * megabytes + 1);
    expect_failure(command_for(file), 1, {file, fmt::format("limit of {} MiB", megabytes)});
  }
}

TEST_F(Limits, ObjTrianglesAreCountedBeforeTheyAreBuilt) {
  const std::string face = "f" + times(333'333, " 1 2 3") + "\n";
  expect_rejected("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + times(51, face),
                  "line 54: more triangles than the limit of 50000000");
}

TEST_F(Limits, GltfScenesAreMeasuredBeforeTheyAreBuilt) {
  expect_rejected("a.gltf", gltf("", 60'000'000), "more triangles than the limit");
  expect_rejected("a.gltf", gltf(doubling_nodes(16), 1000), "more triangles than the limit");
  expect_rejected("a.gltf", gltf(doubling_nodes(2000, "{}")), "more nodes than the limit");
  // One triangle, whose last corner is vertex 2 to the power of 29.
  expect_rejected("a.gltf", gltf("", 600'000'000, R"(, "indices": 1)"),
                  "more vertices than the limit");
  expect_rejected("a.gltf", gltf(doubling_nodes(50'000, R"({"children": [0]})")), "a cycle");
}

TEST_F(Limits, CompressedCountsAreCheckedBeforeUnpacking) {
  const auto packed = [](const std::string& data, const std::string& view, const char* primitive) {
    return fmt::format(R"({{"asset": {{"version": "2.0"}},
      "buffers": [{{"uri": "data:,{}", "byteLength": 20}}], "bufferViews": [{{"buffer": 0, {}}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 90000000}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}{}}}]}}]}})",
                       data + times(20, "%00"), view, primitive);
  };
  expect_rejected("a.gltf",
                  packed("%a0", R"("byteLength": 1080000000, "extensions": {
    "EXT_meshopt_compression": {"buffer": 0, "byteLength": 20, "byteStride": 12,
                                "count": 90000000, "mode": "ATTRIBUTES"}})",
                         ""),
                  "20 bytes of meshopt data cannot hold");
  // 2 to the power of 26 faces; and of 21, with 255 attributes that have seams.
  for (const std::string counts : {"%80%80%80%20%00", "%80%80%80%01%ff"}) {
    expect_rejected(
        "a.gltf",
        packed(
            "DRACO%02%02%01%01%00%00%00%03" + counts, R"("byteLength": 20)",
            R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {}}})"),
        "passes the limit of 2000 MiB");
  }
}

TEST_F(Limits, NestingIsBounded) {
  const std::string deep = "{\"type\": \"map\", \"a\": " + times(1'000'000, "[");
  expect_rejected("a.gltf", deep, "nested deeper than the limit of 128");
  expect_rejected("a.tmj", deep, "nested deeper than the limit of 128");
  expect_rejected("a.json", deep, "nested deeper than the limit of 32");
  expect_rejected("a.tmx", tmx(times(500'000, "<group>") + times(500'000, "</group>")),
                  "nested deeper than the limit of 32");
  for (int i = 0; i < 40; ++i) {
    write(fmt::format("{}.tx", i),
          fmt::format("<template><object template='{}.tx'/></template>", i + 1));
  }
  expect_rejected("a.tmx", objects("<object template='0.tx'/>"), "deeper than the limit of 32");
}

TEST_F(Limits, CyclesAmongFilesAreRefusedHoweverTheyAreSpelled) {
  std::filesystem::create_directory_symlink(".", folder / "here");
  write("a.tx", "<template><object template='here/b.tx'/></template>");
  write("b.tx", "<template><object template='./a.tx'/></template>");
  expect_rejected("a.tmx", objects("<object template='a.tx'/>"), "the files form a cycle");
  write("a.tsx", "<tileset source='here/a.tsx'/>");
  expect_rejected("a.tmx", tmx("<tileset source='a.tsx'/>"), "the files form a cycle");
}

TEST_F(Limits, MapsAreBounded) {
  const std::string cells = "past the limit of 67108864 cells";
  expect_rejected("a.tmx", tmx("", "width='100000' height='100000'"), cells);
  expect_rejected("a.map", "type octile\nheight 60000\nwidth 60000\nmap\n", cells);
  const auto chunk = [](int at) {
    return fmt::format("<chunk x='{0}' y='{0}' width='1' height='1'>1</chunk>", at);
  };
  const auto layer = [](const std::string& chunks) {
    return "<layer><data encoding='csv'>" + chunks + "</data></layer>";
  };
  expect_rejected("a.tmx", tmx(layer(chunk(0) + chunk(90'000'000)), "infinite='1'"), cells);
  expect_rejected("a.tmx", tmx(layer(chunk(0)) + layer(chunk(90'000)), "infinite='1'"), cells);
  expect_rejected("a.tmx", tmx(layer(times(9, "<chunk width='6000' height='6000'/>"))),
                  "more cells in all layers");
  expect_rejected("a.txt", times(1'000'001, "#\n"), "more lines than the limit");
  write("a.tsx", "<tileset name='a'/>");
  expect_rejected("a.tmx", tmx(times(10'001, "<tileset source='a.tsx'/>")),
                  "more files of tilesets and templates than the limit of 10000");
}

TEST_F(Limits, ScenariosAreBounded) {
  const std::string stairs = R"({"staircase": {"min": [0,0,0], "max": [1,1,1], "steps": 1000}},)";
  expect_rejected("a.json", R"({"shapes": [)" + times(100'000, stairs) + "{}]}",
                  "shapes[100].staircase.steps: the staircases have more steps than the limit");
  expect_rejected("a.json", R"({"shapes": [)" + times(16'000'000, "0,") + "0]}",
                  "more JSON values than the limit of 16000000");
}

TEST_F(Limits, ALevelWithinThemMayStillNeedMoreMemoryThanThereIs) {
  if (!can_cap_memory()) GTEST_SKIP() << "the sanitizers allow no cap";
  expect_rejected("a.gltf", gltf("", 50'000'000), "there is not enough memory to read it");
}

TEST_F(Limits, RunningOutOfMemoryAnywhereEndsInAMessage) {
  if (!can_cap_memory()) GTEST_SKIP() << "the sanitizers allow no cap";
  const std::string values = "[" + times(300'000, R"({"a":0},)") + "0]";
  write("values.gltf", gltf(R"(, "extras": )" + values));
  write("values.json", R"({"description": )" + values + "}");
  // These run out of memory in the core.
  write("stairs.json",
        R"({"shapes": [{"staircase": {"min": [0,0,0], "max": [9,9,9], "steps": 100000}}]})");
  write("cells.tmx", tmx("", "width='5000' height='5000'"));
  for (const char* file : {"values.gltf", "values.json", "stairs.json", "cells.tmx"}) {
    expect_clear_without_memory(command_for(file));
  }
}

}  // namespace
}  // namespace surefoot::test
