#include "baked/baked_mesh.hpp"

#include "baked/baked_bvh.hpp"
#include "shapes/fingerprint.hpp"

namespace surefoot::detail {
namespace {

std::size_t padding_after(std::uintptr_t offset) { return (0 - offset) % baked_alignment; }

}  // namespace

Array<std::byte> bake_bvh(const MeshDef& mesh) {
  const MeshBvh bvh(mesh.vertices, mesh.triangles);
  ByteWriter measure({});
  BakedBvh::write(measure, bvh, mesh.triangles);
  Array<std::byte> bytes(measure.size());
  ByteWriter out(bytes);
  BakedBvh::write(out, bvh, mesh.triangles);
  return bytes;
}

void write_baked_mesh(ByteWriter& out, const MeshDef& mesh, std::span<const std::byte> bvh) {
  out(fingerprint(mesh), mesh.one_sided, !mesh.materials.empty());
  out.count(mesh.vertices.size());
  out.count(mesh.triangles.size());
  for (std::size_t left = padding_after(out.size()); left > 0; --left) out(std::uint8_t{0});
  out.put(mesh.vertices.data(), mesh.vertices.size_bytes());
  out.put(mesh.triangles.data(), mesh.triangles.size_bytes());
  out.put(mesh.materials.data(), mesh.materials.size_bytes());
  out(BakedBvh::version, std::uint64_t{bvh.size()});
  out.put(bvh.data(), bvh.size());
}

Shape3 read_baked_mesh(ByteReader& in, MeshDef& mesh) {
  bool has_materials = false;
  std::uint32_t vertex_count = 0, triangle_count = 0;
  std::uint64_t name = 0;
  in(name, mesh.one_sided, has_materials, vertex_count, triangle_count);
  const auto padding = in.take(padding_after(reinterpret_cast<std::uintptr_t>(in.take(0).data())));
  for (const std::byte byte : padding) in.require(byte == std::byte{0}, "padding is not zero");
  mesh.vertices = in.take_list<Vec3>(vertex_count);
  mesh.triangles = in.take_list<TriangleIndices>(triangle_count);
  mesh.materials = in.take_list<std::uint32_t>(has_materials ? triangle_count : 0);
  const auto version = in.next<std::uint32_t>();
  ByteReader stored = in.part(in.next<std::uint64_t>());
  const bool has_bvh = version == BakedBvh::version && triangle_count <= max_mesh_triangles;
  // Reading the BVH checks the triangles, so only the vertices need checking here.
  if (!in || !in.require(check_mesh(has_bvh ? MeshDef{mesh.vertices} : mesh))) return {};
  if (!has_bvh) return mesh_shape(mesh, {mesh.vertices, mesh.triangles}, name);
  MeshBvh bvh = BakedBvh::read(stored, mesh.vertices, mesh.triangles);
  return in.fail(stored.error()) ? mesh_shape(mesh, std::move(bvh), name) : Shape3();
}

}  // namespace surefoot::detail
