#include "world/characters.hpp"

#include "base/errors.hpp"
#include "fields/checks.hpp"
#include "movement/footing.hpp"
#include "movement/state_clock.hpp"

namespace surefoot::detail {
namespace {

constexpr double longest_move = 1e6;  // Seconds. With it, no product of a move can overflow.

// Later characters get no contact cache, which would take more than a gigabyte.
constexpr std::size_t max_caches = 32'768;

constexpr std::uint32_t no_record = 0xffffffff;

}  // namespace

template <int D>
Error check_move(const CharacterInput<D>& input, double dt) {
  if (!(dt >= 0 && dt <= longest_move)) return invalid("dt must be from 0 to 1e6 seconds");
  return check_fields(input);
}

template <int D>
Result<CharacterId> Characters<D>::add(Bodies<D>& bodies, const CharacterDef<D>& def) {
  const Result<movement::Profile<D>> profile = movement::Profile<D>::from(def);
  if (!profile) return profile.error();
  const Result<BodyId> id = bodies.add_character(
      profile->shape(), {.pose = {def.position}, .layers = def.layers, .user_data = def.user_data});
  if (!id) return id.error();
  put(*id, *profile, {}, {});
  Character& character = table_[*id];
  character.clock = {bodies.clock(), bodies.clock(), 0};
  character.state = movement::placed(actor(bodies, character), def.position);
  note_rider(bodies, character.state);
  return CharacterId{*id};
}

template <int D>
void Characters<D>::put(BodyId id, const movement::Profile<D>& profile,
                        const CharacterState<D>& state, const movement::BodyClock& clock) {
  Array<std::uint32_t>& record_of_slot = table_.record_of_slot;
  if (id.index >= record_of_slot.size()) record_of_slot.resize(id.index + 1, no_record);
  if (record_of_slot[id.index] == no_record) {
    record_of_slot[id.index] = static_cast<std::uint32_t>(table_.records.size());
    // Records are large, so doubling would leave much memory unused.
    if (const std::size_t count = table_.records.size(); count == table_.records.capacity())
      table_.records.reserve(count + count / 4 + 1);
    table_.records.push_back({{}, {}, {}, {}, {}, profile});
    last_batch_.push_back(0);
    if (table_.records.size() <= max_caches) table_[id].cache.enable();
  }
  // A reused record keeps its contact cache, which checks itself against the world.
  Character& character = table_[id];
  character.state = state;
  character.id = id;
  character.clock = clock;
  character.sleep.wake();
  character.cache.forget_clear_place();
  character.profile = profile;
  table_.may_have_pushables |= profile.def().pushable;
}

template <int D>
void Characters<D>::note_rider(const Bodies<D>& bodies, const CharacterState<D>& state) {
  if (table_.may_have_riders || !state.memory.riding) return;
  const Body<D>* carrier = bodies.find(state.memory.reference);
  if (carrier != nullptr && carrier->is_character) table_.may_have_riders = true;
}

template <int D>
CharacterMove<D> Characters<D>::predict(const Bodies<D>& bodies, const Character& character,
                                        const CharacterState<D>& state,
                                        const CharacterInput<D>& input, double dt) const {
  CharacterMove<D> move = {state};
  if (dt == 0) return move;
  const movement::BodyClock clock = movement::clock_for(bodies, table_, character, state);
  Report report;
  movement::move<D>({bodies, table_, character.profile, character.id, clock.begun(bodies.clock())},
                    input, dt, nullptr, move, report);
  copy_events(report, move);
  return move;
}

template <int D>
void Characters<D>::set_state(Bodies<D>& bodies, Character& character,
                              const CharacterState<D>& state) {
  character.clock = movement::clock_for(bodies, table_, character, state);
  character.state = state;
  character.sleep.wake();
  note_rider(bodies, state);
  bodies.teleport_character(character.id, state.position);
}

template <int D>
void Characters<D>::set_profile(Bodies<D>& bodies, Character& character,
                                const movement::Profile<D>& profile,
                                const CharacterState<D>& state) {
  // A carrier finds its riders by touch, so it cannot keep those that it shrinks away from.
  const Box<D> around = inflated(translated(profile.bounds(), state.position),
                                 profile.radius() * movement::tolerance::sidestep);
  if (!encloses(around, translated(character.profile.bounds(), character.state.position)))
    drop_riders(character);
  // Riders do not follow a shift that only makes room.
  if (const Vec<D> shift = state.position - character.state.position; shift != Vec<D>{}) {
    for_each_rider(character, [&](CharacterState<D>& rider) { rider.memory.anchor -= shift; });
  }
  put(character.id, profile, state, character.clock);
  bodies.change_character(character.id, profile.shape(), profile.def().layers,
                          profile.def().user_data);
  bodies.move_character(character.id, {&state.position, 1});
}

template <int D>
void Characters<D>::drop_riders(const Character& carrier) {
  for_each_rider(carrier, [&](CharacterState<D>& rider) {
    movement::clear_footing(rider);
    rider.memory.riding = false;
    rider.memory.anchor = rider.memory.anchored_position = {};
    rider.memory.reference = carrier.state.memory.reference;
  });
}

template <int D>
void Characters<D>::teleport(Bodies<D>& bodies, Character& character, Vec<D> position) {
  drop_riders(character);
  character.clock = {bodies.clock(), bodies.clock(), 0};
  character.state = movement::placed(actor(bodies, character), position);
  character.sleep.wake();
  note_rider(bodies, character.state);
  bodies.teleport_character(character.id, position);
}

template <int D>
void Characters<D>::for_each_rider(const Character& carrier,
                                   FunctionRef<void(CharacterState<D>&)> change) {
  if (!table_.may_have_riders || !carrier.profile.is_box()) return;
  for (Character& rider : table_.records) {
    if (rider.state.memory.riding && rider.state.memory.reference == carrier.id)
      change(rider.state);
  }
}

template <int D>
void Characters<D>::set_surface(const Bodies<D>& bodies,
                                const typename movement::Surfaces<D>::Entry& entry) {
  table_.surfaces.set(bodies, entry);
  for (Character& character : table_.records) character.sleep.wake();
}

#define SUREFOOT_INSTANTIATE(D)                                \
  template Error check_move(const CharacterInput<D>&, double); \
  template class Characters<D>;
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail
