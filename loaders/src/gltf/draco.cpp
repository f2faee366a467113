#include "gltf/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "gltf/accessors.hpp"

namespace surefoot::loaders::gltf {
namespace {

// About the memory that Draco takes while it decodes.
constexpr std::uint64_t bytes_per_face = 64;

[[noreturn]] void damaged(std::string_view detail) {
  refuse("the Draco data is damaged: {}", detail);
}

// Draco sets memory aside by the counts at the start of its stream, so we look at them first.
void check_counts(const DracoStream& stream, UnpackBudget& budget) {
  draco::DecoderBuffer buffer;
  buffer.Init(stream.bytes.data(), stream.bytes.size());
  draco::DracoHeader header = {};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) damaged("it has no header");
  if (header.encoder_type != draco::TRIANGULAR_MESH) refuse("the Draco data is not a mesh");
  if (header.version_major != 2 || header.version_minor != 2) {
    refuse("the Draco data has version {}.{}, where glTF asks for 2.2", header.version_major,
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
  std::uint8_t traversal = 0;
  const bool complete = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                            ? DecodeVarint(&faces, &buffer) && DecodeVarint(&points, &buffer)
                            : buffer.Decode(&traversal) && DecodeVarint(&points, &buffer) &&
                                  DecodeVarint(&faces, &buffer);
  if (!complete) damaged("it is cut short");
  if (faces > stream.corner_count || points / 3 > stream.corner_count) {
    damaged(fmt::format("it claims {} faces and {} points, far more than its accessors", faces,
                        points));
  }
  budget.spend(std::max(faces, points) * bytes_per_face);
}

int component_type_of(draco::DataType type) {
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
      refuse("the Draco positions are of a type that glTF does not have");
  }
}

std::vector<Vec3> read_points(const draco::Mesh& mesh, const DracoStream& stream) {
  const draco::PointAttribute* positions = mesh.GetAttributeByUniqueId(stream.position_id);
  if (positions == nullptr || positions->num_components() != 3 || positions->buffer() == nullptr) {
    refuse("the Draco data has no positions with the id {}", stream.position_id);
  }
  const Accessor values = {
      .count = positions->size(),
      .component_type = component_type_of(positions->data_type()),
      .normalized = stream.normalized,
      .first = reinterpret_cast<const char*>(positions->buffer()->data()),
      .stride = std::size_t{3} * draco::DataTypeLength(positions->data_type())};
  if (positions->buffer()->data_size() < values.count * values.stride ||
      (!positions->is_mapping_identity() && positions->indices_map_size() < mesh.num_points())) {
    damaged("it lacks positions");
  }
  std::vector<Vec3> points;
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const std::uint32_t index = positions->mapped_index(point).value();
    if (index >= values.count) damaged("a point has no position");
    points.push_back(values.vector(index));
  }
  return points;
}

}  // namespace

DracoMesh decode_draco(const DracoStream& stream, UnpackBudget& budget) {
  check_counts(stream, budget);
  draco::DecoderBuffer buffer;
  buffer.Init(stream.bytes.data(), stream.bytes.size());
  draco::Mesh mesh;
  if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
      !status.ok()) {
    damaged(status.error_msg_string());
  }

  DracoMesh decoded = {read_points(mesh, stream), {}};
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
