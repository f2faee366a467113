#include "crowd/multimesh.hpp"

#include <algorithm>

namespace surefoot::godot {
namespace {

Affine<2> facing(Vec2 heading, Vec2 place) {
  return {{heading, Vec2{-heading.y, heading.x}}, place};
}

Affine<3> facing(Vec3 heading, Vec3 place) {
  return {{Vec3{-heading.z, 0, heading.x}, Vec3{0, 1, 0}, -heading}, place};
}

// A MultiMesh's buffer has four floats for each row of a transform, of which the last is the
// origin's.
template <int D>
void write_rows(const Affine<D>& transform, std::span<float> rows) {
  for (int row = 0; row < D; ++row) {
    for (int column = 0; column < 3; ++column) {
      rows[4 * row + column] = column < D ? static_cast<float>(transform.axes[column][row]) : 0;
    }
    rows[4 * row + 3] = static_cast<float>(transform.origin[row]);
  }
}

void set_instance(gd::MultiMesh mesh, std::int64_t index, const Affine<2>& t) {
  mesh.set_instance_transform_2d(index, {{t.axes[0], t.axes[1]}, t.origin});
}

void set_instance(gd::MultiMesh mesh, std::int64_t index, const Affine<3>& t) {
  const auto row = [&](int i) -> Vector<3> {
    return Vec3{t.axes[0][i], t.axes[1][i], t.axes[2][i]};
  };
  mesh.set_instance_transform(index, {{row(0), row(1), row(2)}, t.origin});
}

}  // namespace

template <int D>
void fill_multimesh(gd::MultiMeshInstance<D> node, std::span<const Vec<D>> positions,
                    std::span<const Vec<D>> headings, Vec<D> offset) {
  if (!node.get_multimesh()) node.set_multimesh(Ref<gd::MultiMesh>::make());
  const Ref<gd::MultiMesh> mesh = node.get_multimesh();
  const std::int64_t format = D == 2 ? gd::MultiMesh::transform_2d : gd::MultiMesh::transform_3d;
  if (mesh.get_transform_format() != format) {
    mesh.set_instance_count(0);
    mesh.set_transform_format(format);
  }
  const Affine<D> to_local = inverse(affine_of(node.get_global_transform()));
  const auto instance = [&](std::size_t i) {
    return to_local * facing(headings[i], positions[i] + offset);
  };
  const std::int64_t count = std::ssize(positions);

  // A new count or a whole buffer would wipe the game's colours and custom data.
  if (mesh.is_using_colors() || mesh.is_using_custom_data()) {
    if (mesh.get_instance_count() < count) mesh.set_instance_count(count);
    mesh.set_visible_instance_count(count);
    for (std::int64_t i = 0; i < count; ++i) set_instance(mesh, i, instance(i));
    return;
  }
  if (mesh.get_instance_count() != count) mesh.set_instance_count(count);
  constexpr std::size_t stride = std::size_t{4} * D;
  Packed<float> buffer;
  const std::span<float> floats = buffer.write(positions.size() * stride);
  for (std::size_t i = 0; i < positions.size(); ++i)
    write_rows(instance(i), floats.subspan(i * stride));
  if (count > 0) mesh.set_buffer(buffer);
}

template void fill_multimesh(gd::MultiMeshInstance2D, std::span<const Vec2>, std::span<const Vec2>,
                             Vec2);
template void fill_multimesh(gd::MultiMeshInstance3D, std::span<const Vec3>, std::span<const Vec3>,
                             Vec3);

}  // namespace surefoot::godot
