// What the C API's pointers point to, and the conversions of what it passes by value.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "calls.hpp"

struct sft2_shape : surefoot::Shape2 {};
struct sft3_shape : surefoot::Shape3 {};

struct sft2_world : surefoot::World2 {
  std::vector<sft_event> events;
};

// A mesh of its own, or else a world's. That is looked up at each use, as a rollback replaces it.
struct sft3_nav_mesh {
  explicit sft3_nav_mesh(surefoot::NavMesh own) : own_(std::move(own)) {}
  explicit sft3_nav_mesh(surefoot::World3* world) : world_(world) {}

  [[nodiscard]] bool is_of_world() const { return world_ != nullptr; }
  surefoot::NavMesh& get() { return is_of_world() ? world_->nav_mesh() : own_; }
  [[nodiscard]] const surefoot::NavMesh& get() const {
    return is_of_world() ? std::as_const(*world_).nav_mesh() : own_;
  }

 private:
  surefoot::NavMesh own_;
  surefoot::World3* world_ = nullptr;
};

struct sft3_world : surefoot::World3 {
  std::vector<sft_event> events;
  sft3_nav_mesh mesh{this};
};

namespace surefoot::capi {

inline Box2 from_c(const sft2_box& box) { return {box.min, box.max}; }
inline Box3 from_c(const sft3_box& box) { return {box.min, box.max}; }

inline Pose2 from_c(const sft2_pose& pose) {
  const auto [cos, sin] = pose.rotation;
  return {pose.position, cos == 0 && sin == 0 ? Rotation2{} : Rotation2{cos, sin}};
}
inline Pose3 from_c(const sft3_pose& pose) {
  const auto [x, y, z, w] = pose.rotation;
  const bool is_zero = x == 0 && y == 0 && z == 0 && w == 0;
  return {pose.position, is_zero ? Rotation3{} : Rotation3{x, y, z, w}};
}

inline sft2_pose to_c(const Pose2& pose) {
  return {pose.position, {pose.rotation.cos, pose.rotation.sin}};
}
inline sft3_pose to_c(const Pose3& pose) { return {pose.position, pose.rotation}; }

template <int D, class Def>
BodyDef<D> body_def_of(const Def* def) {
  if (def == nullptr) return {};
  return {from_c(def->pose),
          def->layers,
          def->user_data,
          def->trigger,
          {def->contacts, def->event_mask, def->contact_margin, def->event_units}};
}

// Nulls an output pointer, so that it is null after any error. False if there is no such pointer.
template <class T>
bool clear_output(T** made) {
  if (made != nullptr) *made = nullptr;
  return made != nullptr;
}

template <int D, class Handle>
sft_status return_shape(const Shape<D>& shape, Handle** made) {
  if (!clear_output(made)) return null_argument();
  if (!shape.error()) *made = new Handle{shape};
  return status_of(shape);
}

template <int D, class Handle>
sft_status return_shape(const Result<Shape<D>>& shape, Handle** made) {
  if (!clear_output(made)) return null_argument();
  return shape ? return_shape(*shape, made) : fail(shape.error());
}

template <class Handle>
bool shapes_are_valid(Handle* const* shapes, std::size_t count) {
  return list_is_valid(shapes, count) &&
         std::find(shapes, shapes + count, nullptr) == shapes + count;
}

template <int D, class Handle>
std::vector<Shape<D>> shapes_of(Handle* const* shapes, std::size_t count) {
  std::vector<Shape<D>> list(count);
  for (std::size_t i = 0; i < count; ++i) list[i] = *shapes[i];
  return list;
}

}  // namespace surefoot::capi
