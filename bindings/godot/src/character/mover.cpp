#include "character/mover.hpp"

#include "glue/log.hpp"

namespace surefoot::godot {

template <int D>
Outline<D> Mover<D>::outline(const NodeSettings<D>& read, Resources<D>& resources) const {
  if (default_shape_.is_used()) return default_outline(settings_, read.scale);
  return read_outline<D>(node, read.scale, read.height_axis, resources);
}

template <int D>
bool Mover<D>::refresh(Driver driver) {
  if (are_settings_edited_ && default_shape_.is_used()) update_default_shape();
  const Transform<D> transform = node.get_global_transform();
  is_unmoved_by_parent_ = node.get_transform() == transform;
  NodeSettings<D> read = read_node_settings<D>(node, affine_of(transform), link.node_settings);
  read.shapes = shapes.signature(node, space->mirror.resources);
  read.driver = driver;
  const bool is_reshaped =
      !link.id || are_settings_edited_ || link.waits_for_room || read != link.node_settings;
  return (!is_reshaped || apply_settings(read)) && follow_node(transform, is_reshaped);
}

template <int D>
bool Mover<D>::apply_settings(const NodeSettings<D>& read) {
  if (!(read.floor_max_angle >= 0)) {
    log_error(node, "floor_max_angle must be 0 or more");
    return false;
  }
  Outline<D> fitted = outline(read, space->mirror.resources);
  if (fitted.warning != std::exchange(last_warning_, fitted.warning) && !fitted.warning.empty()) {
    log_warning(node, fitted.warning);
  }
  CharacterDef<D> def = combined(settings_, read, fitted);
  def.user_data = node_id_;
  link.waits_for_room = false;
  if (link.id) {
    Status status = space->world.set_settings(link.id, def);
    const bool is_blocked = status.error().code == ErrorCode::blocked;
    if (is_blocked && def.up == link.def.up) {
      // As under a low roof. It keeps its shape, and tries again in each move.
      link.waits_for_room = true;
      fitted = link.outline;
      set_outline(def, fitted);
      status = space->world.set_settings(link.id, def);
    } else if (is_blocked) {
      // A new `up` cannot wait. The next move depenetrates.
      CharacterDef<D> unblocked = def;
      unblocked.mask = unblocked.layers = 0;
      space->world.set_settings(link.id, unblocked);
      status = space->world.set_settings(link.id, def);
    }
    if (!succeeded(node, status)) return false;
  }
  link.def = def;
  link.floor_cosine = rotation(def.slope).cos;
  link.node_settings = read;
  link.outline = fitted;
  are_settings_edited_ = false;
  return true;
}

template <int D>
bool Mover<D>::follow_node(const Transform<D>& transform, bool is_reshaped) {
  Vec<D> offset = affine_of(transform).turn(link.outline.center);
  if constexpr (D == 3) offset -= link.def.up * (link.def.height / 2);
  const double rounding = radius() * 100 * scale_rounding;
  const Vec<D> change = offset - link.offset;
  const bool is_offset = !(dot(change, change) <= rounding * rounding);

  if (!link.id || transform.origin != link.origin) {
    link.def.position = Vec<D>(transform.origin) + offset;
    if (link.id) {
      if (!succeeded(node, put(link.def.position))) return false;
    } else {
      const Result<CharacterId> id = space->world.add_character(link.def);
      if (!succeeded(node, id)) return false;
      link.id = *id;
    }
    link.origin = transform.origin;
    link.position = link.def.position;
    link.offset = offset;
    link.was_put = true;
  } else if (is_offset || is_reshaped) {
    // The node stays where it is, and its shape turns or grows about it, but not into the floor.
    if (is_offset) link.position += offset - std::exchange(link.offset, offset);
    Vec<D> gap = link.position - state().position;
    if (state().grounded) gap -= link.def.up * std::min(dot(gap, link.def.up), 0.0);
    if (!(length(gap) <= rounding)) shift(gap);
  }
  return true;
}

// A teleport lifts a character out of a one-way platform. But `position.y += 1` is how Godot's 2D
// scripts drop through one, so that only shifts it.
template <int D>
Status Mover<D>::put(Vec<D> position) {
  if constexpr (D == 2) {
    CharacterState2 shifted = state();
    const double drop = dot(shifted.position - position, link.def.up);
    if (shifted.grounded && drop > radius() / 100 &&
        distance(shifted.position, position) < link.def.size.y / 2 &&
        node.get_transform().origin != link.local_origin) {
      shifted.position = position;
      return space->world.set_state(link.id, shifted);
    }
  }
  return space->world.teleport(link.id, position);
}

template <int D>
void Mover<D>::shift(Vec<D> by) {
  CharacterState<D> shifted = state();
  shifted.position += by;
  // Only a teleport lifts it out of a one-sided floor again.
  const bool is_slight = length(by) < radius() / 4 && dot(by, link.def.up) > -radius() / 400;
  succeeded(node, is_slight ? space->world.set_state(link.id, shifted)
                            : space->world.teleport(link.id, shifted.position));
  link.was_put = true;
}

template <int D>
std::optional<CharacterMove<D>> Mover<D>::move(const CharacterInput<D>& input, double dt) {
  std::vector<ObjectId> passable = space->exceptions.of(node_id_);
  passable.insert(passable.end(), link.escaping.begin(), link.escaping.end());
  for (const ObjectId other : passable) space->set_solid(other, false);
  const Result<CharacterMove<D>> outcome = move_past_props(input, dt);
  for (const ObjectId other : passable) space->set_solid(other, true);
  if (!succeeded(node, outcome)) return std::nullopt;
  if (outcome->crushed || outcome->stuck || !link.escaping.empty()) {
    link.escaping = simulated_bodies_inside();
  }
  link.was_put = false;
  return *outcome;
}

// A prop is no stair: a character that stepped onto one would kick it away from under itself.
template <int D>
Result<CharacterMove<D>> Mover<D>::move_past_props(const CharacterInput<D>& input, double dt) {
  World<D>& world = space->world;
  if (!space->mirror.has_had_simulated()) return world.move(link.id, input, dt);
  const CharacterState<D> before = state();
  Result<CharacterMove<D>> outcome = world.move(link.id, input, dt);
  const bool is_on_prop =
      outcome && before.grounded && outcome->grounded &&
      outcome->ground.body != before.ground.body && is_prop(outcome->ground.body) &&
      !is_prop(before.ground.body) &&
      dot(outcome->ground.point - before.ground.point, link.def.up) > radius() / 10;
  if (!is_on_prop) return outcome;
  CharacterDef<D> without_steps = link.def;
  without_steps.step = 0;
  world.set_state(link.id, before);
  world.set_settings(link.id, without_steps);
  outcome = world.move(link.id, input, dt);
  world.set_settings(link.id, link.def);
  return outcome;
}

template <int D>
bool Mover<D>::is_prop(BodyId body) const {
  const Result<std::uint64_t> owner = space->world.user_data(body);
  const MirroredNode<D>* other = owner ? space->mirror.find(*owner) : nullptr;
  if (other == nullptr || other->source().motion != Motion::simulated) return false;
  const Box<D> box = space->world.body_info(body)->shape.bounds();
  return distance(box.min, box.max) < 2 * link.outline.size.y;
}

// Godot lets a crate sink a little into a character that it lands on. That must not hold it.
template <int D>
std::vector<ObjectId> Mover<D>::simulated_bodies_inside() const {
  const BodyInfo<D> own = *space->world.body_info(link.id);
  const auto is_simulated = [&](BodyId /*body*/, std::uint64_t id) {
    const MirroredNode<D>* other = space->mirror.find(id);
    return other != nullptr && other->source().motion == Motion::simulated;
  };
  std::array<Hit<D>, 16> hits;
  const Result<std::size_t> count = space->world.overlap_all(
      own.shape.placed(own.pose), hits, {.mask = link.def.mask, .accept = is_simulated});
  std::vector<ObjectId> inside;
  for (std::size_t i = 0; count && i < std::min(*count, hits.size()); ++i) {
    inside.push_back(hits[i].user_data);
  }
  return inside;
}

template <int D>
std::optional<CharacterState<D>> Mover<D>::snap_to_floor(double depth) {
  const CharacterState<D> before = state();
  const bool was_put = link.was_put;
  constexpr double dt = 1.0 / 1024;  // So short that the air's own motion does not count.
  const auto lowered = move({.velocity = link.def.up * (-depth / dt), .mode = MoveMode::slide}, dt);
  if (lowered && lowered->grounded) return *lowered;
  space->world.set_state(link.id, before);
  link.was_put = was_put;
  return std::nullopt;
}

template <int D>
void Mover<D>::place_node(Vec<D> position) {
  link.position = position;
  link.origin = link.local_origin = position - link.offset;
  if (is_unmoved_by_parent_) return node.set_position(link.origin);
  node.set_global_position(link.origin);
  // It may not read back as it was written.
  link.origin = node.get_global_transform().origin;
  link.local_origin = node.get_transform().origin;
}

template <int D>
Box<D> Mover<D>::bounds() const {
  const BodyInfo<D> own = *space->world.body_info(link.id);
  return own.shape.placed(own.pose).bounds();
}

template <int D>
double Mover<D>::radius() const {
  if constexpr (D == 2) {
    return link.def.size.x / 2;
  } else {
    return link.def.radius;
  }
}

template <int D>
void Mover<D>::set_solid(bool is_solid) const {
  CharacterDef<D> def = link.def;
  if (!is_solid) def.layers = 0;
  if (link.id) space->world.set_settings(link.id, def);
}

template class Mover<2>;
template class Mover<3>;

}  // namespace surefoot::godot
