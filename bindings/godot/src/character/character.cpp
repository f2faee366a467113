#include "character/character.hpp"

#include <surefoot/packed_state.hpp>

#include "character/stock_move.hpp"
#include "glue/log.hpp"

namespace surefoot::godot {
namespace {

// Rare changes are noticed within this many ticks: those by the base class's
// `add_collision_exception_with`, and shapes that a script adds without a node.
constexpr std::uint64_t full_read_ticks = 32;

// About how many bytes Godot's nodes and shapes have.
constexpr std::size_t body_size = 1600, shape_node_size = 1200, shape_size = 384;

}  // namespace

template <int D>
void Character<D>::notify(std::int64_t what) {
  switch (what) {
    case Base::notification_enter_tree:
      return join();
    case Base::notification_exit_tree:
      return leave();
    case Base::notification_child_order_changed:
      mover_.shapes.reset();
      if (node.is_inside_tree()) mover_.update_default_shape();
      return;
    case Base::notification_local_transform_changed:
      if (has_joined_ && !moves_itself_ && !is_assisting_) assist_.watch(node);
      return;
    case Base::notification_physics_process:
    case Base::notification_process:
    case Base::notification_transform_changed:
      if (has_joined_ && !moves_itself_) assist();
      return;
    default:
      return;
  }
}

template <int D>
void Character<D>::join() {
  mover_.update_default_shape();
  if (gd::Engine::singleton().is_editor_hint() || has_joined_) return;
  mover_.space = Space<D>::of(node);
  mover_.space->join(*this);
  has_joined_ = true;
  if (!moves_itself_) node.set_notify_local_transform(true);
  read_exceptions();
}

template <int D>
void Character<D>::leave() {
  if (!std::exchange(has_joined_, false)) return;
  mover_.space->leave(*this);
  mover_.link = {};
  mover_.shapes.reset();
  outcome_ = {};
  assist_ = {};
  shown_floor_ = has_failed_ = false;
}

template <int D>
void Character<D>::assist() {
  if (is_assisting_ || (assist_.has_move() && !is_main_thread(node))) return;
  is_assisting_ = true;
  if (assist_.has_move()) {
    mover_.space->prepare_move(*this, current_delta(node));
    mover_.refresh(Driver::script);
  }
  assist_.finish(mover_);
  is_assisting_ = false;
}

template <int D>
Packed<String> Character<D>::configuration_warnings() {
  std::vector<std::string> warnings;
  const auto script = object_in(node.get_script()).template as<gd::Script>();
  if (script && script.get_instance_base_type() == Base::class_name) {
    warnings.push_back(std::string("Its script extends ") + Base::class_name +
                       ", so Godot moves it, and Surefoot only helps it over stairs. For all of "
                       "Surefoot, change that line to: extends " +
                       class_name);
  }
  Resources<D> resources;
  const std::string misfit = mover_.outline({.scale = all_ones<D>}, resources).warning;
  if (!misfit.empty()) warnings.push_back(misfit);
  Packed<String> packed;
  std::ranges::transform(warnings, packed.write(warnings.size()).begin(), &std::string::c_str);
  return packed;
}

template <int D>
Footprint Character<D>::footprint() const {
  const auto own_size = reinterpret_cast<const char*>(&outcome_.contacts.list[1]) -
                        reinterpret_cast<const char*>(this);
  return {{{{this, static_cast<std::size_t>(own_size)},
            {node.pointer, body_size},
            {mover_.shapes.first_child().pointer, shape_node_size},
            {mover_.shapes.first_resource().pointer, shape_size}}}};
}

template <int D>
bool Character<D>::begin_move(Driver driver, double dt) {
  if (!may_simulate(node) || !has_joined_ || dt == 0) return false;
  if (!(dt > 0 && dt <= 1e6)) {
    log_error(node, "delta must be from 0 to 1e6 seconds");
    return false;
  }
  // Each notification costs time, and only the stair assist needs them.
  if (!std::exchange(moves_itself_, true) && !node.has_method("_notification")) {
    node.set_notify_local_transform(false);
  }
  mover_.space->prefetch_next(*this, footprint());
  mover_.space->prepare_move(*this, dt);
  if (mover_.space->tick() % full_read_ticks == 0) {
    read_exceptions();
    mover_.shapes.reset();
  }
  has_failed_ = !has_joined_ || !mover_.refresh(driver);
  return !has_failed_;
}

template <int D>
bool Character<D>::begin_change() {
  if (!may_simulate(node) || !has_joined_) return false;
  mover_.space->prepare_query();
  return has_joined_ && mover_.refresh(mover_.link.node_settings.driver);
}

template <int D>
void Character<D>::end_move(const CharacterMove<D>& move, Vec<D> velocity, double dt) {
  outcome_.events = {move.jumped,  move.landed,        move.stuck,
                     move.crushed, move.landing_speed, move.eye_offset};
  outcome_.velocity = velocity;
  node.set_velocity(outcome_.velocity);
  mover_.place_node(move.position);
  // Godot may not see the floor at once: a moving one, say, that it places a tick later.
  const bool on_floor = outcome_.contacts.on_floor;
  if (on_floor != std::exchange(shown_floor_, on_floor)) floor_attempts_ = 4;
  if (floor_attempts_ == 0) return;
  if (node.is_on_floor() != on_floor)
    show_floor_to_godot(mover_, on_floor, outcome_.contacts.travel, dt);
  floor_attempts_ = node.is_on_floor() == on_floor ? 0 : floor_attempts_ - 1;
}

template <int D>
bool Character<D>::move_and_slide(double dt) {
  if (!begin_move(Driver::script, dt)) return false;
  Vec<D> velocity = node.get_velocity();
  const auto move = stock_move(mover_, outcome_.contacts, velocity, dt);
  if (move) end_move(*move, velocity, dt);
  return move && outcome_.contacts.count > 0;
}

template <int D>
bool Character<D>::move_by_input(double dt) {
  if (!begin_move(Driver::surefoot, dt)) return false;
  const Vector<D> given = node.get_velocity();
  if (given != outcome_.velocity || mover_.link.was_put) {
    if (!succeeded(node, mover_.space->world.set_velocity(mover_.link.id, given))) return false;
  }
  const AxisLocks<D> locks(node);
  CharacterInput<D> wanted = input;
  wanted.velocity = locks.free_part(input.velocity);
  if (D == 3 && mover_.link.node_settings.is_floating) wanted.mode = MoveMode::fly;
  input.jump = input.jump_height = 0;
  input.drop_through = false;
  auto move = mover_.move(wanted, dt);
  if (!move) return false;
  locks.undo_drift(mover_, *move);
  read_move(outcome_.contacts, mover_, *move, wanted.velocity, dt);
  end_move(*move, move->velocity, dt);
  return outcome_.contacts.count > 0;
}

template <int D>
void Character<D>::apply_floor_snap() {
  if (!moves_itself_) return node.apply_floor_snap();
  if (outcome_.contacts.on_floor || !begin_change()) return;
  if (const auto state = mover_.snap_to_floor(node.get_floor_snap_length())) {
    read_floor(outcome_.contacts, mover_, *state);
    end_move({*state}, node.get_velocity(), 1);
  }
}

template <int D>
const Contacts<D>& Character<D>::contacts() {
  if (!moves_itself_) outcome_.contacts = read_godot_move<D>(node);
  return outcome_.contacts;
}

template <int D>
CollisionRef<D> Character<D>::slide_collision(std::int64_t index) {
  const Contacts<D>& found = contacts();
  if (index < 0 || index >= std::ssize(found.all())) {
    log_error(node, "there is no slide collision " + std::to_string(index) +
                        ": the last move had " + std::to_string(found.count));
    return {};
  }
  if (!is_main_thread(node)) return {};
  return make_collision(mover_, found, static_cast<std::size_t>(index));
}

template <int D>
Vec3 Character<D>::platform_angular_velocity() const {
  if constexpr (D == 3) {
    if (!moves_itself_) return node.get_platform_angular_velocity();
  }
  const auto* floor = has_joined_ ? mover_.space->mirror.find(outcome_.contacts.floor) : nullptr;
  return floor != nullptr ? floor->angular_velocity(mover_.space->tick()) : Vec3{};
}

template <int D>
void Character<D>::read_exceptions() {
  if (has_joined_) mover_.space->exceptions.set(this->id, node.get_collision_exceptions());
}

template <int D>
Packed<std::byte> Character<D>::packed_state() {
  if (!begin_change()) return {};
  return Packed<std::byte>::from(pack_state(mover_.state()).bytes());
}

template <int D>
void Character<D>::set_packed_state(const Packed<std::byte>& bytes) {
  const Result<CharacterState<D>> state = unpack_state<D>(bytes.read());
  if (!succeeded(node, state) || !begin_change() ||
      !succeeded(node, mover_.space->world.set_state(mover_.link.id, *state))) {
    return;
  }
  moves_itself_ = true;
  mover_.link.was_put = false;
  outcome_.contacts = {};
  read_floor(outcome_.contacts, mover_, *state);
  end_move({*state}, state->velocity, 1);
}

template <int D>
void Character<D>::refresh() {
  // After an error, only the character's own calls try again, so that the log is not flooded.
  if (has_failed_) return;
  has_failed_ = !mover_.refresh(mover_.link.node_settings.driver);
  if (has_failed_) return;
  // Another character may have pushed or carried it.
  const Vec<D> position = mover_.state().position;
  if (position != mover_.link.position) mover_.place_node(position);
}

template <int D>
std::optional<Box<D>> Character<D>::reach() const {
  if (!mover_.link.id) return std::nullopt;
  constexpr double seconds_ahead = 1.0 / 20;
  const double margin = mover_.link.def.step + length<D>(node.get_velocity()) * seconds_ahead;
  // The game may have put the node elsewhere.
  const Vec<D> jump = Vec<D>(node.get_global_transform().origin) - Vec<D>(mover_.link.origin);
  const Box<D> bounds = mover_.bounds();
  return Box<D>{bounds.min + jump - all_ones<D> * margin, bounds.max + jump + all_ones<D> * margin};
}

template <int D>
std::vector<BodyId> Character<D>::bodies() const {
  if (!mover_.link.id) return {};
  return {mover_.link.id};
}

template <int D>
std::any Character<D>::save() const {
  return Saved{mover_.link, outcome_, input, node.get_transform(), node.get_velocity()};
}

template <int D>
void Character<D>::restore(const std::any& saved) {
  const Saved* before = std::any_cast<Saved>(&saved);
  has_failed_ = false;
  mover_.link = before != nullptr ? before->link : typename Mover<D>::Link();
  if (before == nullptr) return;
  outcome_ = before->outcome;
  input = before->input;
  node.set_velocity(before->velocity);
  // Setting the whole transform would round the node's angles.
  if (node.get_transform().basis == before->transform.basis) {
    node.set_position(before->transform.origin);
  } else {
    node.set_transform(before->transform);
  }
}

template class Character<2>;
template class Character<3>;

}  // namespace surefoot::godot
