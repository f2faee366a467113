#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "loaders/gltf_writer.hpp"

namespace surefoot::test {
namespace {

// A bumpy field, whose coordinates lose nothing in either compression.
class Compressed : public Gltf {
 protected:
  static constexpr std::uint32_t side = 5;

  Compressed() {
    for (std::uint32_t x = 0; x < side; ++x) {
      for (std::uint32_t z = 0; z < side; ++z) {
        for (const std::uint32_t value : {x, x * z % 3, z}) {
          coordinates.push_back(static_cast<float>(value));
        }
        const std::uint32_t i = x * side + z;
        if (x > 0 && z > 0) {
          indices.insert(indices.end(), {i, i - 1, i - side, i - side, i - 1, i - side - 1});
        }
      }
    }
    primitive()["attributes"]["POSITION"] = add_accessor(float32, 3, coordinates.size() / 3);
    primitive()["indices"] = add_accessor(uint32, 1, indices.size());
  }

  const float* vertex(std::size_t corner) const {
    return &coordinates[std::size_t{3} * indices[corner]];
  }

  // Compression may reorder the triangles, and start each at another corner.
  void expect_field() const {
    const LevelMesh mesh = read(glb()).mesh;
    ASSERT_EQ(mesh.triangles.size() * 3, indices.size());
    const Points got = corners(mesh);
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      Points wanted;
      for (std::size_t i = first; i < first + 3; ++i) {
        wanted.push_back({vertex(i)[0], vertex(i)[1], vertex(i)[2]});
      }
      int found = 0;
      for (std::size_t i = 0; i < got.size(); ++i) {
        const std::size_t base = i / 3 * 3;
        found +=
            near({got[i], got[base + (i + 1) % 3], got[base + (i + 2) % 3]}, wanted, 1e-3) ? 1 : 0;
      }
      EXPECT_EQ(found, 1) << first;
    }
  }

  void expect_survives_damage() {
    expect_survives_any_value();
    const std::string bytes = glb();
    expect_survives_mutation(bytes, 2000, bytes.size() - data.size());
  }

  void pack_with_draco(int method, bool quantised, bool with_metadata = false) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(indices.size() / 3));
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::uint32_t i = 0; i < indices.size(); i += 3) {
      builder.SetAttributeValuesForFace(id, draco::FaceIndex(i / 3), vertex(i), vertex(i + 1),
                                        vertex(i + 2));
    }
    // Every vertex follows joint 1 alone.
    const std::uint8_t joints[] = {1, 0, 0, 0}, weights[] = {255, 0, 0, 0};
    for (const std::uint8_t* values : {joints, weights}) {
      if (!root.contains("skins")) break;
      const int more = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
      for (std::uint32_t i = 0; i < indices.size() / 3; ++i) {
        builder.SetPerFaceAttributeValueForFace(more, draco::FaceIndex(i), values);
      }
    }
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    mesh->attribute(id)->set_unique_id(5);
    if (with_metadata) {
      mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
      mesh->metadata()->AddEntryString("name", "field");
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    if (quantised) encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", add_view({packed.data(), packed.size()})},
        {"attributes", {{"POSITION", 5}}}};
  }

  // Gives an accessor a view that lies in a buffer with no data, and comes from `packed`.
  json& add_meshopt_view(std::size_t accessor, const std::string& packed, const char* mode,
                         std::size_t stride, const char* extension) {
    const std::size_t index = add_view(packed);
    const auto count = root["accessors"][accessor]["count"].get<std::size_t>();
    root["accessors"][accessor]["bufferView"] = index;
    root["buffers"][1] = {{"byteLength", 9999},
                          {"extensions", {{extension, {{"fallback", true}}}}}};
    root["extensionsRequired"] = json::array({extension});
    json& view = root["bufferViews"][index];
    json source = view;
    source.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
    view = {{"buffer", 1}, {"byteLength", count * stride}};
    return view["extensions"][extension] = source;
  }

  void pack_with_meshopt(const char* extension, bool as_triangles, bool filtered) {
    std::vector<unsigned char> packed(9999);
    const auto first = [&](std::size_t size) { return bytes_of(packed).substr(0, size); };
    const std::size_t count = coordinates.size() / 3;
    std::vector<float> stored = coordinates;
    if (filtered) meshopt_encodeFilterExp(stored.data(), count, 12, 16, coordinates.data());
    add_meshopt_view(
        1,
        first(meshopt_encodeVertexBuffer(packed.data(), packed.size(), stored.data(), count, 12)),
        "ATTRIBUTES", 12, extension)["filter"] = filtered ? "EXPONENTIAL" : "NONE";
    const std::size_t size = as_triangles
                                 ? meshopt_encodeIndexBuffer(packed.data(), packed.size(),
                                                             indices.data(), indices.size())
                                 : meshopt_encodeIndexSequence(packed.data(), packed.size(),
                                                               indices.data(), indices.size());
    add_meshopt_view(2, first(size), as_triangles ? "TRIANGLES" : "INDICES", 4, extension);
  }

  // Each shorter length of the data at this JSON pointer must be rejected.
  void expect_truncations_refused(const std::string& pointer, const std::string& cause) {
    for (int size = 0; size < root[json::json_pointer(pointer)].get<int>(); ++size) {
      EXPECT_TRUE(fails_with(pointer, size, cause)) << size;
    }
  }

  std::vector<float> coordinates;
  std::vector<std::uint32_t> indices;
};

TEST_F(Compressed, DracoHoldsASkinsJointsAndWeights) {
  set_nodes(R"([{"mesh": 0, "skin": 0}, {}, {"translation": [7, 7, 7]}])");
  root["skins"] = json::parse(R"([{"joints": [1, 2]}])");
  primitive()["attributes"]["JOINTS_0"] = add_accessor(uint8, 4, coordinates.size() / 3);
  pack_with_draco(draco::MESH_EDGEBREAKER_ENCODING, false);
  primitive()["extensions"]["KHR_draco_mesh_compression"]["attributes"].update(
      {{"JOINTS_0", 1}, {"WEIGHTS_0", 2}});
  for (float& coordinate : coordinates) coordinate += 7;
  expect_field();
}

TEST_F(Compressed, ReadsDracoThoughItIsNotListedAsRequired) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    for (const bool plain : {false, true}) {
      pack_with_draco(method, !plain, plain);
      expect_field();
    }
  }
}

TEST_F(Compressed, SurvivesDamagedSequentialDraco) {
  pack_with_draco(draco::MESH_SEQUENTIAL_ENCODING, true);
  expect_truncations_refused("/bufferViews/1/byteLength", "Draco data is damaged");
  expect_survives_damage();
}

TEST_F(Compressed, SurvivesDamagedEdgebreakerDraco) {
  pack_with_draco(draco::MESH_EDGEBREAKER_ENCODING, true);
  expect_truncations_refused("/bufferViews/1/byteLength", "Draco data is damaged");
  expect_survives_damage();
  data.replace(data.find("DRACO") + 13, 5, "\xff\xff\xff\xff\x03");
  EXPECT_TRUE(fails(glb(), "it claims 1073741823 faces"));
}

TEST_F(Compressed, ReadsMeshoptUnderBothNames) {
  pack_with_meshopt("EXT_meshopt_compression", true, false);
  expect_field();
  pack_with_meshopt("KHR_meshopt_compression", false, true);
  expect_field();
}

TEST_F(Compressed, SurvivesDamagedMeshopt) {
  pack_with_meshopt("EXT_meshopt_compression", true, true);
  for (const std::string view : {"1", "2"}) {
    const std::string source = "/bufferViews/" + view + "/extensions/EXT_meshopt_compression/";
    expect_truncations_refused(source + "byteLength", "meshopt data is damaged");
    EXPECT_TRUE(fails_with(source + "filter", "QUATERNION", "does not suit"));
    EXPECT_TRUE(fails_with(source + "count", 2e9, "do not make its byteLength"));
  }
  expect_survives_damage();
}

// The library cannot write this version, so the stream is spelled out: three elements, each of
// three channels, with every control mode, width and channel mode.
TEST_F(Compressed, ReadsVersionOneOfMeshoptAttributes) {
  const std::vector<std::vector<std::uint8_t>> pieces = {
      {0xa1, 0b10'10'10'11, 0b10'10'01'00, 0b01'00'01'00},  // Header and controls.
      {0, 4, 1},                                            // x: literal 0, +2, -1.
      {1, 0b010, 0, 2},                                     // y: 1-bit with one whole byte,
      {1, 0b00'00'10'00, 0, 0, 0},                          // and 2-bit: 0, +1, +256.
      {3, 0x01, 0x20, 0, 0, 0, 0, 0, 0},                    // z: 4-bit 0, 1, 2,
      {3, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},  // 8-bit 0, 0, 1,
      {0},                                                  // all zeros,
      {0, 0, 0},                                            // and 1-bit zeros.
      {0, 0, 0, 0, 0, 0, 0, 0, 0},                          // Padding.
      {255, 0, 0, 0, 255, 0, 0, 0, 1, 0, 0, 0},             // The element before the first.
      {0, 1, 0x82}};  // Byte steps, 16-bit steps, and XOR turned by 8 bits.
  std::string packed;
  for (const auto& piece : pieces) packed += bytes_of(piece);
  primitive() = {{"attributes", {{"POSITION", add_accessor(uint32, 3, 3)}}}};
  add_meshopt_view(3, packed, "ATTRIBUTES", 12, "KHR_meshopt_compression");
  EXPECT_EQ(shown(), (Points{{255, 255, 1}, {1, 256, 0x01000001}, {0, 512, 0x03000000}}));
  expect_truncations_refused("/bufferViews/1/extensions/KHR_meshopt_compression/byteLength",
                             "meshopt data is damaged");
  expect_survives_damage();
}

}  // namespace
}  // namespace surefoot::test
