#include "gltf/draco.hpp"

#include <draco/compression/entropy/symbol_decoding.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "gltf/accessors.hpp"

namespace surefoot::loaders::gltf {
namespace {

// About the memory that Draco takes while it decodes: for a face, and again for each attribute
// that has seams of its own.
constexpr std::uint64_t bytes_per_face = 64, bytes_per_seamed_face = 32;

[[noreturn]] void damaged(std::string_view detail) {
  fail("the Draco data is damaged: {}", detail);
}

// Draco allocates by the counts in its header without checking them, so they are checked here
// first. Returns the method of encoding.
int check_counts(const DracoStream& stream, UnpackBudget& budget) {
  budget.spend(stream.bytes.size());  // Many primitives may share it.
  draco::DecoderBuffer buffer;
  buffer.Init(stream.bytes.data(), stream.bytes.size());
  draco::DracoHeader header = {};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) damaged("it has no header");
  if (header.encoder_type != draco::TRIANGULAR_MESH) fail("the Draco data is not a mesh");
  if (header.version_major != 2 || header.version_minor != 2) {
    fail("the Draco data has version {}.{}, where glTF asks for 2.2", header.version_major,
         header.version_minor);
  }
  if ((header.flags & METADATA_FLAG_MASK) != 0) {
    draco::GeometryMetadata metadata;
    if (!draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
      damaged("its metadata cannot be read");
    }
  }

  std::uint32_t faces = 0;
  std::uint32_t points = 0;
  std::uint8_t traversal = 0, seamed = 0;
  const bool complete = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                            ? DecodeVarint(&faces, &buffer) && DecodeVarint(&points, &buffer)
                            : buffer.Decode(&traversal) && DecodeVarint(&points, &buffer) &&
                                  DecodeVarint(&faces, &buffer) && buffer.Decode(&seamed);
  if (!complete) damaged("it is cut short");
  if (faces > stream.corner_count || points / 3 > stream.corner_count) {
    damaged(fmt::format("it claims {} faces and {} points, far more than its accessors", faces,
                        points));
  }
  budget.spend(std::max(faces, points) * bytes_per_face + bytes_per_seamed_face * seamed * faces);
  return header.encoder_method;
}

// Charges the budget for the attributes' values after Draco has read their list, before it
// allocates.
template <class Decoder>
class CountingDecoder : public Decoder {
 public:
  explicit CountingDecoder(UnpackBudget& budget) : budget_(budget) {}

 protected:
  bool DecodeAllAttributes() override {
    const draco::PointCloud& cloud = *this->point_cloud();
    for (int i = 0; i < cloud.num_attributes(); ++i) {
      // Each point has an index, and its value both packed and unpacked.
      budget_.spend(std::uint64_t{cloud.num_points()} *
                    (4 + 8 * std::uint64_t{cloud.attribute(i)->num_components()}));
    }
    return Decoder::DecodeAllAttributes();
  }

 private:
  UnpackBudget& budget_;
};

// Draco does not check the count of orientation flips in predicted texture coordinates, and a false
// count costs seconds and hundreds of megabytes. The count follows the attribute's values, so this
// decoder reads ahead past them to check it.
class EdgebreakerDecoder final : public CountingDecoder<draco::MeshEdgebreakerDecoder> {
 public:
  EdgebreakerDecoder(UnpackBudget& budget, const draco::DecoderBuffer& buffer)
      : CountingDecoder(budget), buffer_(buffer) {}

  // Draco calls this just after reading two bytes: an attribute's prediction method and transform.
  const draco::MeshAttributeIndicesEncodingData* GetAttributeEncodingData(int id) const override {
    const auto* data = CountingDecoder::GetAttributeEncodingData(id);
    const char method = buffer_.data_head()[-2];
    if (method == draco::MESH_PREDICTION_TEX_COORDS_DEPRECATED) damaged("its method is obsolete");
    if (method == draco::MESH_PREDICTION_TEX_COORDS_PORTABLE) {
      check_flips(data->num_values, point_cloud()->attribute(id)->num_components());
    }
    return data;
  }

 private:
  void check_flips(int entries, int components) const {
    draco::DecoderBuffer ahead = buffer_;
    std::vector<std::uint32_t> values(std::size_t{1} * entries * components);
    const auto count = static_cast<std::uint32_t>(values.size());
    std::uint8_t compressed = 0, width = 0;
    std::uint32_t flips = 0;
    const bool passed =
        ahead.Decode(&compressed) &&
        (compressed > 0 ? draco::DecodeSymbols(count, components, &ahead, values.data())
                        : ahead.Decode(&width));
    ahead.Advance(std::int64_t{width} * count);
    if (!passed || !ahead.Decode(&flips) || flips > 3 * mesh()->num_faces()) {
      damaged("its texture coordinates cannot be read");
    }
  }

  const draco::DecoderBuffer& buffer_;
};

draco::Status decode_mesh(const DracoStream& stream, UnpackBudget& budget, draco::Mesh& mesh) {
  const int method = check_counts(stream, budget);
  const draco::DecoderOptions options;
  draco::DecoderBuffer buffer;
  buffer.Init(stream.bytes.data(), stream.bytes.size());
  if (method == draco::MESH_SEQUENTIAL_ENCODING) {
    return CountingDecoder<draco::MeshSequentialDecoder>(budget).Decode(options, &buffer, &mesh);
  }
  if (method != draco::MESH_EDGEBREAKER_ENCODING) damaged("its method of encoding is unknown");
  return EdgebreakerDecoder(budget, buffer).Decode(options, &buffer, &mesh);
}

int component_type_of(draco::DataType type, const char* what) {
  switch (type) {
    case draco::DT_INT8:
      return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16:
      return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_UINT32:
      return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32:
      return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default:
      fail("the Draco {} are of a type that glTF does not have", what);
  }
}

// Calls `visit` for each point with an attribute's values and the point's index into them.
template <class Visit>
void visit_points(const draco::Mesh& mesh, int id, int width, bool normalized, const char* what,
                  const Visit& visit) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
  if (attribute == nullptr || attribute->num_components() != width ||
      attribute->buffer() == nullptr) {
    fail("the Draco data has no {} with the id {}", what, id);
  }
  const Accessor values = {
      .count = attribute->size(),
      .component_type = component_type_of(attribute->data_type(), what),
      .normalized = normalized,
      .first = reinterpret_cast<const char*>(attribute->buffer()->data()),
      .stride = std::size_t{1} * width * draco::DataTypeLength(attribute->data_type())};
  if (attribute->buffer()->data_size() < values.count * values.stride ||
      (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh.num_points())) {
    damaged(fmt::format("it lacks {}", what));
  }
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const std::uint32_t index = attribute->mapped_index(point).value();
    if (index >= values.count) damaged(fmt::format("a point has no {}", what));
    visit(values, index);
  }
}

}  // namespace

DracoMesh decode_draco(const DracoStream& stream, UnpackBudget& budget) {
  draco::Mesh mesh;
  if (const draco::Status status = decode_mesh(stream, budget, mesh); !status.ok()) {
    damaged(status.error_msg_string());
  }

  DracoMesh decoded;
  visit_points(
      mesh, stream.position_id, 3, stream.normalized, "positions",
      [&](const Accessor& values, std::size_t i) { decoded.vertices.push_back(values.vector(i)); });
  for (const int id : stream.skin_ids) {
    std::vector<float>& numbers = decoded.skin_values.emplace_back();
    visit_points(mesh, id, 4, false, "joints or weights",
                 [&](const Accessor& values, std::size_t i) {
                   for (std::size_t k = 0; k < 4; ++k)
                     numbers.push_back(static_cast<float>(values.component(i, k)));
                 });
  }
  for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
    const draco::Mesh::Face& face = mesh.face(i);
    for (const draco::PointIndex& corner : face) {
      if (corner >= mesh.num_points()) damaged("a face uses a point that is not there");
    }
    decoded.triangles.push_back({face[0].value(), face[1].value(), face[2].value()});
  }
  return decoded;
}

}  // namespace surefoot::loaders::gltf
