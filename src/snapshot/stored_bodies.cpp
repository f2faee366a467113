#include "snapshot/stored_bodies.hpp"

#include "movement/state_checks.hpp"
#include "snapshot/stored_characters.hpp"
#include "snapshot/stored_events.hpp"
#include "snapshot/stored_shapes.hpp"

namespace surefoot::detail {
namespace {

std::uint8_t event_flags(const EventOptions& events) {
  return static_cast<std::uint8_t>((events.contacts ? 1 : 0) | (events.units ? 2 : 0));
}

enum class SlotKind : std::uint8_t { empty, solid, trigger, character };

// No game gets this far, and the clock must have room to go on.
constexpr std::uint64_t latest_clock = std::uint64_t{1} << 62;

template <int D>
SlotKind kind_of(const Body<D>& body) {
  if (!body.id) return SlotKind::empty;
  return body.is_character ? SlotKind::character
         : body.trigger    ? SlotKind::trigger
                           : SlotKind::solid;
}

template <int D>
void write_ordinary_body(ByteWriter& out, const Body<D>& body) {
  out(body.layers, body.user_data, body.pose, body.moved_at, body.teleported_at);
  if (body.moved_at > body.teleported_at) out(body.previous_pose, body.move_time);
  write_shape(out, body.shape);
}

}  // namespace

// Reads into a scratch set of bodies and saves that as a snapshot, so that bad data leaves the
// world untouched.
template <int D>
class StoredBodies {
 public:
  static void write(ByteWriter& out, const Bodies<D>& bodies, const Characters<D>* characters) {
    out(bodies.clock());
    out.count(bodies.slots().size());
    for (const Body<D>& body : bodies.slots()) {
      out(kind_of(body), body.id.generation);
      if (!body.id) continue;
      out(event_flags(body.events), body.events.mask, body.events.margin);
      if (!body.is_character) {
        write_ordinary_body(out, body);
        continue;
      }
      const movement::Character<D>& character = *characters->find(bodies, body.id);
      out(body.pose.position);
      write_character(out, character.profile.def(), character.state, character.clock);
    }
    out.count(bodies.free_.size());
    for (const BodyId id : bodies.free_) out(id);
    StoredEvents<D>::write(out, bodies.events_);
  }

  StoredBodies(ByteReader& in, const Bodies<D>& world, std::span<const Shape<D>> shapes,
               SavedWorld<D>& saved)
      : in_(in), shapes_(world, shapes), saved_(saved) {}

  void read() {
    in_(bodies_.clock_);
    in_.require(bodies_.clock_ <= latest_clock, "the clock is out of range");
    const std::uint32_t count = in_.count(5);
    in_.require(count <= max_bodies, "there are more bodies than a world holds");
    for (std::uint32_t index = 0; index < count && in_; ++index) read_slot(index);
    if (in_) read_free_slots(count);
    if (in_) StoredEvents<D>::read(in_, bodies_, bodies_.events_);

    if (!in_) return;
    for (const BodyId id : ridden_) {
      const Body<D>* body = bodies_.find(id);
      if (body != nullptr && body->is_character) saved_.characters.note_rider();
    }
    saved_.bodies.save(bodies_);
    for (const Grid& grid : grids_) saved_.bodies.tiles(grid.index).set_edits(grid.edits);
  }

 private:
  struct Grid {
    std::uint32_t index;
    Array<TileEdit> edits;
  };

  void read_slot(std::uint32_t index) {
    const auto kind = in_.next<SlotKind>();
    Body<D> body;
    body.id = {index, in_.next<std::uint32_t>()};
    in_.require(kind <= SlotKind::character, "a body is of no known kind");
    in_.require((kind == SlotKind::empty) == !body.id, "a body's generation is wrong");
    if (!in_ || !body.id) return;
    const auto flags = in_.next<std::uint8_t>();
    body.events = {.contacts = (flags & 1) != 0, .units = in_.version() >= 3 && (flags & 2) != 0};
    in_.require(flags == event_flags(body.events), "a body's event options are out of range");
    in_(body.events.mask, body.events.margin);
    in_.require(body.events.margin >= 0 && in_range(body.events.margin),
                "a contact margin is out of range");
    body.trigger = kind == SlotKind::trigger;
    body.is_character = kind == SlotKind::character;
    body.is_character ? read_character_body(body) : read_ordinary_body(body);
  }

  void read_ordinary_body(Body<D>& body) {
    in_(body.layers, body.user_data);
    body.pose = body.previous_pose = read_pose<D>(in_);
    in_(body.moved_at, body.teleported_at);
    in_.require(body.moved_at <= bodies_.clock_ && body.teleported_at <= bodies_.clock_,
                "a body's last move is later than the clock");
    if (body.moved_at > body.teleported_at) {
      body.previous_pose = read_pose<D>(in_);
      in_(body.move_time);
      in_.require(body.move_time >= 0 && in_range(body.move_time), "a move's time is out of range");
    }
    Grid grid = {body.id.index, {}};
    body.shape = shapes_.read(in_, body.id.index, grid.edits);
    if (!in_) return;
    if constexpr (D == 2) {
      if (tile_grid_in(body.shape) != nullptr) grids_.push_back(std::move(grid));
    }
    enter(body);
  }

  void read_character_body(Body<D>& body) {
    CharacterDef<D> def;
    CharacterState<D> state;
    in_(body.pose.position);
    movement::BodyClock clock = {bodies_.clock_, bodies_.clock_, 0};
    read_character(in_, def, state, clock);
    in_.require(clock.tick_start <= clock.handled && clock.handled <= bodies_.clock_ &&
                    clock.tick_age >= 0 && in_range(clock.tick_age),
                "a character's last move is later than the clock");
    if (!in_) return;
    const Result<movement::Profile<D>> profile = movement::Profile<D>::from(def);
    if (!in_.require(profile.error()) ||
        !in_.require(movement::check_state(state, profile->up())) ||
        !in_.require(body.pose.position == state.position,
                     "a character is not where its body is")) {
      return;
    }
    body.previous_pose = body.pose;
    body.layers = def.layers;
    body.user_data = def.user_data;
    body.shape = profile->shape();
    enter(body);
    saved_.characters.add(bodies_, body.id, *profile, state, clock);
    if (state.memory.riding) ridden_.push_back(state.memory.reference);
  }

  void enter(const Body<D>& body) {
    bodies_.set_slot_count(std::size_t{body.id.index} + 1);
    bodies_.insert_proxy(bodies_.bodies_[body.id.index] = body);
    ++bodies_.count_;
  }

  void read_free_slots(std::uint32_t slot_count) {
    bodies_.free_.resize(in_.count(8));
    // An empty slot that is not listed has used up four billion generations.
    constexpr std::size_t max_worn_out = 65'536;
    if (!in_.require(bodies_.count() + bodies_.free_.size() + max_worn_out >= slot_count,
                     "too many slots are neither used nor free")) {
      return;
    }
    bodies_.set_slot_count(slot_count);
    Array<std::uint8_t> listed(slot_count);
    for (BodyId& id : bodies_.free_) {
      in_(id);
      in_.require(id && id.index < slot_count && !bodies_[id.index].id && listed[id.index]++ == 0,
                  "a free slot is in use, listed twice or out of range");
    }
  }

  ByteReader& in_;
  ShapeReader<D> shapes_;
  SavedWorld<D>& saved_;
  Bodies<D> bodies_;
  Array<Grid> grids_;
  Array<BodyId> ridden_;
};

template <int D>
void write_bodies(ByteWriter& out, const Bodies<D>& bodies, const Characters<D>* characters) {
  StoredBodies<D>::write(out, bodies, characters);
}

template <int D>
void read_bodies(ByteReader& in, const Bodies<D>& world, std::span<const Shape<D>> shapes,
                 SavedWorld<D>& saved) {
  StoredBodies<D>(in, world, shapes, saved).read();
}

template void write_bodies(ByteWriter&, const Bodies<2>&, const Characters<2>*);
template void write_bodies(ByteWriter&, const Bodies<3>&, const Characters<3>*);
template void read_bodies(ByteReader&, const Bodies<2>&, std::span<const Shape2>, SavedWorld<2>&);
template void read_bodies(ByteReader&, const Bodies<3>&, std::span<const Shape3>, SavedWorld<3>&);

}  // namespace surefoot::detail
