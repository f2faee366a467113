#include "mirror/mirrored_node.hpp"

#include <algorithm>

#include "glue/log.hpp"

namespace surefoot::godot {
namespace {

// A node that goes further than this in one tick is teleported, in pixels or in metres.
template <int D>
constexpr double longest_glide = D == 2 ? 128 : 2;

}  // namespace

template <int D>
bool MirroredNode<D>::refresh(const Update<D>& update) {
  const auto node = object_of<gd::Spatial<D>>(source_->id);
  if (!node.is_inside_tree()) return false;
  const Transform<D> transform = node.get_global_transform();
  const bool is_new = !signature_;
  // Bits are compared, so that a NaN is reported only once.
  const bool has_moved = is_new || Hasher().add(transform).value != Hasher().add(transform_).value;
  const bool is_stretched = has_moved && follow(update, node, transform);
  const std::uint64_t signature = source_->signature(update.resources);
  const bool is_rebuilt = is_stretched || signature != signature_;
  if (is_rebuilt) rebuild(update, is_stretched);
  signature_ = signature;
  if (!has_moved && !is_rebuilt) return false;
  // No query finds a node that blocks nothing, so its being near a character would go unnoticed.
  is_restless_ = !is_new || source_->motion != Motion::still ||
                 std::ranges::none_of(*parts_, [](const Part& part) { return part.layers != 0; });
  return true;
}

template <int D>
bool MirroredNode<D>::follow(const Update<D>& update, gd::Spatial<D> node,
                             const Transform<D>& transform) {
  const std::optional<Split<D>> before = std::exchange(place_, split(affine_of(transform)));
  previous_transform_ = std::exchange(transform_, transform);
  local_transform_ = node.get_transform();
  if (transform != transform_) log_error(node, "its transform is not a number");
  const bool is_stretched = !place_ || !before || !has_same_axes(before->stretch, place_->stretch);
  // A static body that moves once has been put elsewhere. One that keeps moving is a platform.
  const bool is_platform =
      source_->motion != Motion::still || (moved_tick_ && update.tick <= *moved_tick_ + 2);
  const bool glides = is_platform && update.dt > 0 && place_ && before &&
                      distance(before->pose.position, place_->pose.position) <= longest_glide<D> &&
                      before->stretch.axes[D - 1][D - 1] * place_->stretch.axes[D - 1][D - 1] > 0;
  if (signature_) moved_tick_ = update.tick;
  glide_time_ = glides ? update.dt : 0;
  if (!place_) return true;
  if (!is_stretched) place_->stretch = before->stretch;
  for (const Part& part : *parts_) {
    if (!part.body) continue;
    succeeded(node, glides ? update.world.move_body(part.body, place_->pose, update.dt)
                           : update.world.teleport_body(part.body, place_->pose));
  }
  return is_stretched;
}

template <int D>
void MirroredNode<D>::rebuild(const Update<D>& update, bool is_stretched) {
  World<D>& world = update.world;
  std::unordered_map<std::uint64_t, Part> unused;
  for (const Part& part : *parts_) unused.emplace(part.key, part);
  std::vector<Part> parts;
  for (const Piece<D>& piece : place_ ? source_->read(update.resources) : std::vector<Piece<D>>()) {
    const auto old = unused.extract(piece.key);
    Part part = old ? old.mapped() : Part{};
    if (!old || is_stretched || part.fingerprint != piece.fingerprint)
      build_body(world, piece, part);
    if (part.body && part.layers != piece.layers) world.set_layers(part.body, piece.layers);
    if (part.body && part.conveyor != piece.conveyor) {
      // The core's conveyors turn with their bodies.
      const Vec<D> local = place_->stretch.turn(inverse(transform()).turn(piece.conveyor));
      succeeded(object_of(source_->id), world.set_surface(part.body, {.velocity = local}));
    }
    parts.push_back(
        {piece.key, piece.fingerprint, part.body, piece.layers, piece.shape_index, piece.conveyor});
  }
  for (const Part& part : *parts_) {
    if (part.body && unused.contains(part.key)) world.remove(part.body);
  }
  parts_ = std::make_shared<const std::vector<Part>>(std::move(parts));
}

template <int D>
void MirroredNode<D>::build_body(World<D>& world, const Piece<D>& piece, Part& part) const {
  const Result<Shape<D>> shape = piece.build(place_->stretch);
  Error error = shape.error();
  if (shape && part.body) {
    error = world.set_shape(part.body, *shape).error();
  } else if (shape) {
    const Result<BodyId> body = world.add(*shape, {place_->pose, piece.layers, source_->id});
    error = body.error();
    if (body) part = {piece.key, piece.fingerprint, *body, piece.layers, piece.shape_index, {}};
  }
  if (!error) return;
  log_warning(object_of(source_->id), "Surefoot leaves out its shape " +
                                          std::to_string(piece.shape_index) + ": " + error.message);
  if (part.body) world.remove(std::exchange(part.body, {}));
}

template <int D>
void MirroredNode<D>::remove(World<D>& world) {
  for (const Part& part : *parts_) {
    if (part.body) world.remove(part.body);
  }
}

template <int D>
void MirroredNode<D>::set_solid(World<D>& world, bool is_solid) const {
  for (const Part& part : *parts_) {
    if (part.body) world.set_layers(part.body, is_solid ? part.layers : 0);
  }
}

template <int D>
std::int64_t MirroredNode<D>::shape_index(BodyId body) const {
  const auto part = std::ranges::find(*parts_, body, &Part::body);
  return part != parts_->end() ? part->shape_index : 0;
}

template <int D>
Vec<D> MirroredNode<D>::velocity_at(Vec<D> point, std::uint64_t tick) const {
  if (moved_tick_ != tick || glide_time_ == 0) return {};
  return (point - affine_of(previous_transform_) * (inverse(transform()) * point)) / glide_time_;
}

template <int D>
Vec3 MirroredNode<D>::angular_velocity(std::uint64_t tick) const {
  Vec3 twice_the_angle;
  if (moved_tick_ != tick || glide_time_ == 0) return {};
  if constexpr (D == 3) {
    const Affine<3> before = affine_of(previous_transform_), now = transform();
    for (int i = 0; i < 3; ++i) {
      twice_the_angle += cross(normalized(before.axes[i]), normalized(now.axes[i]));
    }
  }
  return twice_the_angle / (2 * glide_time_);
}

template class MirroredNode<2>;
template class MirroredNode<3>;

}  // namespace surefoot::godot
