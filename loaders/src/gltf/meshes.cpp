#include "gltf/meshes.hpp"

#include <algorithm>

#include "gltf/draco.hpp"

namespace surefoot::loaders::gltf {
namespace {

// Points, lines and primitives without positions are not solid.
bool has_faces(const tinygltf::Primitive& primitive) {
  return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.contains("POSITION");
}

int positions_of(const tinygltf::Primitive& primitive) {
  return primitive.attributes.at("POSITION");
}

std::size_t corner_count(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
  return model.accessors[primitive.indices >= 0 ? primitive.indices : positions_of(primitive)]
      .count;
}

// An incomplete last triangle counts, so that the mesh is read and the error is reported.
std::size_t triangle_count(int mode, std::size_t corners) {
  return mode == TINYGLTF_MODE_TRIANGLES ? (corners + 2) / 3
                                         : std::max<std::size_t>(corners, 2) - 2;
}

TriangleIndices corners_of(int mode, std::uint32_t i) {
  if (mode == TINYGLTF_MODE_TRIANGLES) return {3 * i, 3 * i + 1, 3 * i + 2};
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {i + 1, i + 2, 0};
  return {i, i + 1 + i % 2, i + 2 - i % 2};  // A strip's winding alternates.
}

}  // namespace

MeshSize claimed_size(const tinygltf::Model& model, const tinygltf::Mesh& mesh) {
  MeshSize size;
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    if (!has_faces(primitive)) continue;
    const std::size_t corners = corner_count(model, primitive);
    size.triangles += triangle_count(primitive.mode, corners);
    size.vertices += std::min(corners, model.accessors[positions_of(primitive)].count);
  }
  return size;
}

LevelMesh MeshReader::read(int index, const MeshPose& pose) {
  LevelMesh mesh;
  const std::vector<tinygltf::Primitive>& primitives = model_.meshes[index].primitives;
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    const tinygltf::Primitive& primitive = primitives[i];
    if (!has_faces(primitive) || corner_count(model_, primitive) == 0) continue;
    with_context(fmt::format("meshes[{}].primitives[{}]", index, i), [&] {
      if (const tinygltf::Value* draco = find_extension(primitive.extensions, draco_extension)) {
        add_draco(primitive, *draco, pose, mesh);
      } else {
        add_uncompressed(primitive, pose, mesh);
      }
      const std::string_view material =
          primitive.material < 0 ? std::string_view() : model_.materials[primitive.material].name;
      mesh.materials.resize(mesh.triangles.size(), level_.material(material));
    });
  }
  if (!pose.joints.empty() && pose.joints[0].mirrors()) {
    for (TriangleIndices& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  return mesh;
}

Deformation MeshReader::morph(const tinygltf::Primitive& primitive, const MeshPose& pose,
                              std::size_t vertices) {
  Deformation deformation(pose, vertices);
  for (std::size_t i = 0; i < std::min(primitive.targets.size(), pose.morph_weights.size()); ++i) {
    deformed_.spend(1);
    const auto offsets = primitive.targets[i].find("POSITION");
    if (pose.morph_weights[i] == 0 || offsets == primitive.targets[i].end()) continue;
    const tinygltf::Accessor& source = model_.accessors[offsets->second];
    if (source.bufferView < 0 && !source.sparse.isSparse) continue;  // It is all zeros.
    deformation.add_target(accessors_.get(offsets->second, TINYGLTF_TYPE_VEC3),
                           pose.morph_weights[i]);
  }
  return deformation;
}

void MeshReader::add_uncompressed(const tinygltf::Primitive& primitive, const MeshPose& pose,
                                  LevelMesh& mesh) {
  const Accessor& positions = accessors_.get(positions_of(primitive), TINYGLTF_TYPE_VEC3);
  // The plan counts only vertices in use, but the remapper's table reaches to the highest index.
  if (positions.count > max_level_vertices) {
    fail("more vertices than the limit of {}", max_level_vertices);
  }
  const Accessor* indices =
      primitive.indices < 0 ? nullptr : &accessors_.get(primitive.indices, TINYGLTF_TYPE_SCALAR);
  const std::size_t corners = corner_count(model_, primitive);
  if (primitive.mode == TINYGLTF_MODE_TRIANGLES && corners % 3 != 0) {
    fail("{} corners do not make whole triangles", corners);
  }

  const auto vertex_at_corner = [&](std::uint32_t corner) {
    const std::uint32_t vertex = indices == nullptr ? corner : indices->integer(corner);
    if (vertex >= positions.count) {
      fail("index {} is {}, but there are {} vertices", corner, vertex, positions.count);
    }
    return vertex;
  };
  const std::size_t first = mesh.triangles.size();
  mesh.triangles.resize(first + triangle_count(primitive.mode, corners));
  for (std::uint32_t i = 0; first + i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = corners_of(primitive.mode, i);
    mesh.triangles[first + i] = {vertex_at_corner(a), vertex_at_corner(b), vertex_at_corner(c)};
  }
  Deformation deformation = morph(primitive, pose, positions.count);
  for (const auto& [joints, weights] : skin_attributes) {
    const auto& all = primitive.attributes;
    if (pose.joints.empty() || !all.contains(joints) || !all.contains(weights)) break;
    deformation.add_influences(accessors_.get(all.at(joints), TINYGLTF_TYPE_VEC4),
                               accessors_.get(all.at(weights), TINYGLTF_TYPE_VEC4));
  }
  deformed_.spend(deformation.cost() * std::min(corners, positions.count));
  remapper_.remap(mesh, first, [&](std::uint32_t vertex) {
    return deformation.apply(positions.vector(vertex), vertex);
  });
}

void MeshReader::add_draco(const tinygltf::Primitive& primitive, const tinygltf::Value& draco,
                           const MeshPose& pose, LevelMesh& mesh) {
  const tinygltf::Accessor& positions = model_.accessors[positions_of(primitive)];
  std::vector<int> skin_ids;
  for (const auto& [joints, weights] : skin_attributes) {
    if (pose.joints.empty() || attribute_in(draco, joints) < 0) break;
    skin_ids.insert(skin_ids.end(), {attribute_in(draco, joints), attribute_in(draco, weights)});
  }
  const DracoMesh decoded =
      decode_draco({.bytes = buffers_.view(integer_in(draco, "bufferView")),
                    .position_id = attribute_in(draco, "POSITION"),
                    .normalized = positions.normalized,
                    .corner_count = std::max(corner_count(model_, primitive), positions.count),
                    .skin_ids = skin_ids},
                   buffers_.budget());
  const std::size_t first = mesh.triangles.size();
  mesh.triangles.insert(mesh.triangles.end(), decoded.triangles.begin(), decoded.triangles.end());
  Deformation deformation = morph(primitive, pose, decoded.vertices.size());
  const auto skin_values = [&](std::size_t i) {
    return Accessor{.count = decoded.vertices.size(),
                    .first = reinterpret_cast<const char*>(decoded.skin_values[i].data()),
                    .stride = 4 * sizeof(float)};
  };
  for (std::size_t i = 0; i < skin_ids.size(); i += 2) {
    deformation.add_influences(skin_values(i), skin_values(i + 1));
  }
  deformed_.spend(deformation.cost() * decoded.vertices.size());
  remapper_.remap(mesh, first, [&](std::uint32_t vertex) {
    return deformation.apply(decoded.vertices[vertex], vertex);
  });
}

}  // namespace surefoot::loaders::gltf
