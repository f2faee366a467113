#include "baked/baked_mesh.hpp"

#include "baked/baked_bvh.hpp"
#include "shapes/fingerprint.hpp"

namespace surefoot::detail {
namespace {

std::size_t padding_after(std::uintptr_t offset) { return (0 - offset) % baked_alignment; }

template <class T>
std::span<const T> take_list(ByteReader& in, std::uint32_t count) {
  const std::span<const std::byte> bytes = in.take(std::uint64_t{count} * sizeof(T));
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace

Array<std::byte> baked_tree(const MeshDef& mesh) {
  const MeshBvh tree(mesh.vertices, mesh.triangles);
  ByteWriter measure({});
  BakedBvh::write(measure, tree, mesh.triangles);
  Array<std::byte> bytes(measure.size());
  ByteWriter out(bytes);
  BakedBvh::write(out, tree, mesh.triangles);
  return bytes;
}

void write_baked_mesh(ByteWriter& out, const MeshDef& mesh, std::span<const std::byte> tree) {
  out(fingerprint(mesh), mesh.one_sided, !mesh.materials.empty());
  out.count(mesh.vertices.size());
  out.count(mesh.triangles.size());
  for (std::size_t left = padding_after(out.size()); left > 0; --left) out(std::uint8_t{0});
  out.put(mesh.vertices.data(), mesh.vertices.size_bytes());
  out.put(mesh.triangles.data(), mesh.triangles.size_bytes());
  out.put(mesh.materials.data(), mesh.materials.size_bytes());
  out(BakedBvh::version, std::uint64_t{tree.size()});
  out.put(tree.data(), tree.size());
}

Shape3 read_baked_mesh(ByteReader& in, MeshDef& mesh) {
  bool has_materials = false;
  std::uint32_t vertex_count = 0, triangle_count = 0;
  std::uint64_t name = 0;
  in(name, mesh.one_sided, has_materials, vertex_count, triangle_count);
  const auto padding = in.take(padding_after(reinterpret_cast<std::uintptr_t>(in.take(0).data())));
  for (const std::byte byte : padding) in.require(byte == std::byte{0}, "padding is not zero");
  mesh.vertices = take_list<Vec3>(in, vertex_count);
  mesh.triangles = take_list<TriangleIndices>(in, triangle_count);
  mesh.materials = take_list<std::uint32_t>(in, has_materials ? triangle_count : 0);
  const auto version = in.next<std::uint32_t>();
  ByteReader plan = in.part(in.next<std::uint64_t>());
  const bool has_plan = version == BakedBvh::version && triangle_count <= max_mesh_triangles;
  // Reading a plan checks the triangles.
  if (!in || !in.require(check_mesh(has_plan ? MeshDef{mesh.vertices} : mesh))) return {};
  if (!has_plan) return mesh_shape(mesh, {mesh.vertices, mesh.triangles}, name);
  MeshBvh tree = BakedBvh::read(plan, mesh.vertices, mesh.triangles);
  return in.refuse(plan.error()) ? mesh_shape(mesh, std::move(tree), name) : Shape3();
}

}  // namespace surefoot::detail
