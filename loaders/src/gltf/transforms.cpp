#include "gltf/transforms.hpp"

namespace surefoot::loaders::gltf {
namespace {

Vec3 vector_at(const std::vector<double>& numbers, std::size_t at, Vec3 absent = {}) {
  return numbers.empty() ? absent : Vec3{numbers[at], numbers[at + 1], numbers[at + 2]};
}

}  // namespace

Affine local_transform(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; !m.empty()) {
    if (m[3] != 0 || m[7] != 0 || m[11] != 0) {
      fail("the matrix's last row is not 0 0 0 1; glTF stores it column by column");
    }
    return {vector_at(m, 0), vector_at(m, 4), vector_at(m, 8), vector_at(m, 12)};
  }
  const std::vector<double>& q = node.rotation;
  return make_affine(vector_at(node.translation, 0),
                     q.empty() ? Rotation3{} : Rotation3{q[0], q[1], q[2], q[3]},
                     vector_at(node.scale, 0, {1, 1, 1}));
}

const Affine& Skins::global_transform(int node) {
  if (parents_.empty()) {
    parents_.assign(model_.nodes.size(), -1);
    for (int parent = 0; parent < std::ssize(model_.nodes); ++parent) {
      for (const int child : model_.nodes[parent].children) parents_[child] = parent;
    }
    globals_[-1] = {};
  }
  std::vector<int> unknown;
  for (int at = node; !globals_.contains(at); at = parents_[at]) unknown.push_back(at);
  for (; !unknown.empty(); unknown.pop_back()) {
    const int at = unknown.back();
    with_context(fmt::format("nodes[{}]", at), [&] {
      globals_[at] = globals_[parents_[at]] * local_transform(model_.nodes[at]);
    });
  }
  return globals_[node];
}

const std::vector<Affine>& Skins::joints(int skin) {
  const auto [entry, is_new] = joints_.try_emplace(skin);
  std::vector<Affine>& joints = entry->second;
  if (!is_new) return joints;
  with_context(fmt::format("skins[{}]", skin), [&] {
    const tinygltf::Skin& source = model_.skins[skin];
    for (const int node : source.joints) joints.push_back(global_transform(node));
    if (source.inverseBindMatrices < 0) return;
    const Accessor& binds = accessors_.get(source.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
    if (binds.count < joints.size()) {
      fail("it has {} joints, but {} inverse bind matrices", joints.size(), binds.count);
    }
    for (std::size_t i = 0; i < joints.size(); ++i) joints[i] = joints[i] * binds.matrix(i);
  });
  return joints;
}

}  // namespace surefoot::loaders::gltf
