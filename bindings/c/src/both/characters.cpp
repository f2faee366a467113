#include <atomic>
#include <new>

#include "character_types.hpp"
#include "dimensions.hpp"

using CDef = SFT(character_def);
using CInput = SFT(input);
using CState = SFT(state);
using COutcome = SFT(outcome);
using CSurface = SFT(surface);
using CTouch = SFT(touch);

namespace {

static_assert(SFT_MAX_TOUCHES == CharacterMove<dims>::max_touches &&
              SFT_CHARACTER_LAYER == character_layer &&
              SFT_MAX_PACKED_STATE == PackedState::max_size);

// It is large, so each byte is written where it belongs and not copied.
void write_outcome(const CharacterMove<dims>& move, COutcome& to) {
  std::memset(reinterpret_cast<char*>(&to) + sizeof to.state, 0, sizeof to - sizeof to.state);
  new (&to.state) CState(to_c(move));
  to.jumped = move.jumped;
  to.landed = move.landed;
  to.bumped_head = move.bumped_head;
  to.touch_count = move.touch_count;
  to.landing_speed = move.landing_speed;
  std::transform(move.touches().begin(), move.touches().end(), to.touches,
                 [](const Touch<dims>& touch) { return to_c(touch); });
}

sft_status return_outcome(const Result<CharacterMove<dims>>& move, COutcome* outcome) {
  if (move && outcome != nullptr) write_outcome(*move, *outcome);
  return status_of(move);
}

// The core writes a batch's moves straight into the caller's list, since a second list of that size
// would push the characters out of the cache. Outcomes are larger, so the last is converted first.
void widen_in_place(std::span<const CharacterMove<dims>> moves, COutcome* outcomes) {
  using Move = CharacterMove<dims>;
  static_assert(std::is_trivially_copyable_v<Move> && sizeof(Move) <= sizeof(COutcome) &&
                alignof(Move) <= alignof(COutcome));
  Move copy;
  for (size_t i = moves.size(); i-- > 0;) {
    const bool overlaps = (i + 1) * sizeof(Move) > i * sizeof(COutcome);
    if (overlaps) std::memcpy(&copy, &moves[i], sizeof copy);
    write_outcome(overlaps ? copy : moves[i], outcomes[i]);
    // The compiler takes the two types for different memory, and must not reorder their uses.
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
}

sft_status fail_element(Error error, size_t index) {
  error.index = static_cast<std::uint32_t>(index);
  return fail(error);
}

}  // namespace

CDef SFT(default_character)() { return to_c(CharacterDef<dims>{}); }

CSurface SFT(default_surface)() {
  const Surface<dims> usual;
  return {usual.friction, usual.velocity, {}};
}

sft_status SFT(add_character)(CWorld* world, const CDef* def, sft_id* character) {
  if (!non_null(world, def, character)) return null_argument();
  CharacterDef<dims> settings;
  const Error error = from_c(*def, settings);
  return return_id(error ? error : world->add_character(settings), character);
}

sft_status SFT(move)(CWorld* world, sft_id character, const CInput* input, double dt,
                     COutcome* outcome) {
  if (!non_null(world, input)) return null_argument();
  CharacterInput<dims> move_input;
  if (const Error error = from_c(*input, move_input)) return fail(error);
  return return_outcome(world->move(from_c_id(character), move_input, dt), outcome);
}

sft_status SFT(move_all)(CWorld* world, const sft_id* characters, const CInput* inputs,
                         size_t count, double dt, sft_pool* pool, COutcome* outcomes) {
  if (!non_null(world) || !list_is_valid(characters, count) || !list_is_valid(inputs, count))
    return null_argument();
  std::vector<CharacterInput<dims>> move_inputs(count);
  for (size_t i = 0; i < count; ++i) {
    if (const Error error = from_c(inputs[i], move_inputs[i])) return fail_element(error, i);
  }
  const std::span<CharacterMove<dims>> moves(reinterpret_cast<CharacterMove<dims>*>(outcomes),
                                             outcomes != nullptr ? count : 0);
  const Status done = world->move(as_list<const CharacterId>(characters, count), move_inputs, dt,
                                  executor_of(pool), moves);
  if (done && outcomes != nullptr) widen_in_place(moves, outcomes);
  return status_of(done);
}

sft_status SFT(move_and_slide)(CWorld* world, sft_id character, CVec displacement, double dt,
                               COutcome* outcome) {
  if (!non_null(world)) return null_argument();
  return return_outcome(world->move_and_slide(from_c_id(character), displacement, dt), outcome);
}

sft_status SFT(wall_beside)(const CWorld* world, sft_id character, double reach, CTouch* wall) {
  if (!non_null(world, wall)) return null_argument();
  const Found<Touch<dims>> found = world->wall_beside(from_c_id(character), reach);
  *wall = found ? to_c(*found) : CTouch{};
  return status_of(found);
}

sft_status SFT(predict)(const CWorld* world, sft_id character, const CState* state,
                        const CInput* input, double dt, COutcome* outcome) {
  if (!non_null(world, state, input, outcome)) return null_argument();
  CharacterState<dims> start;
  CharacterInput<dims> move_input;
  if (const Error error = from_c(*state, start)) return fail(error);
  if (const Error error = from_c(*input, move_input)) return fail(error);
  return return_outcome(world->predict(from_c_id(character), start, move_input, dt), outcome);
}

sft_status SFT(get_state)(const CWorld* world, sft_id character, CState* state) {
  if (!non_null(world, state)) return null_argument();
  const auto found = world->state(from_c_id(character));
  if (found) *state = to_c(*found);
  return status_of(found);
}

sft_status SFT(set_state)(CWorld* world, sft_id character, const CState* state) {
  if (!non_null(world, state)) return null_argument();
  CharacterState<dims> replacement;
  if (const Error error = from_c(*state, replacement)) return fail(error);
  return status_of(world->set_state(from_c_id(character), replacement));
}

sft_status SFT(pack_state)(const CState* state, void* bytes, size_t capacity, size_t* size) {
  if (!non_null(state, size) || !list_is_valid(bytes, capacity)) return null_argument();
  CharacterState<dims> whole;
  if (const Error error = from_c(*state, whole)) return fail(error);
  const PackedState packed = pack_state(whole);
  *size = packed.size;
  if (packed.size <= capacity)
    std::copy_n(packed.storage.data(), packed.size, static_cast<std::byte*>(bytes));
  return SFT_OK;
}

sft_status SFT(unpack_state)(const void* bytes, size_t size, CState* state) {
  if (!non_null(state) || !list_is_valid(bytes, size)) return null_argument();
  const auto unpacked = unpack_state<dims>({static_cast<const std::byte*>(bytes), size});
  if (unpacked) *state = to_c(*unpacked);
  return status_of(unpacked);
}

sft_status SFT(character_positions)(const CWorld* world, const sft_id* characters, size_t count,
                                    CVec* positions) {
  if (!non_null(world) || !list_is_valid(characters, count) || !list_is_valid(positions, count))
    return null_argument();
  for (size_t i = 0; i < count; ++i) {
    const auto state = world->state(from_c_id(characters[i]));
    if (!state) return fail_element(state.error(), i);
    positions[i] = state->position;
  }
  return SFT_OK;
}

sft_status SFT(get_settings)(const CWorld* world, sft_id character, CDef* def) {
  if (!non_null(world, def)) return null_argument();
  const auto settings = world->settings(from_c_id(character));
  if (settings) *def = to_c(*settings);
  return status_of(settings);
}

sft_status SFT(set_settings)(CWorld* world, sft_id character, const CDef* def) {
  if (!non_null(world, def)) return null_argument();
  CharacterDef<dims> settings;
  if (const Error error = from_c(*def, settings)) return fail(error);
  return status_of(world->set_settings(from_c_id(character), settings));
}

sft_status SFT(set_height)(CWorld* world, sft_id character, double height) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_height(from_c_id(character), height));
}

sft_status SFT(teleport)(CWorld* world, sft_id character, CVec position) {
  if (!non_null(world)) return null_argument();
  return status_of(world->teleport(from_c_id(character), position));
}

sft_status SFT(set_velocity)(CWorld* world, sft_id character, CVec velocity) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_velocity(from_c_id(character), velocity));
}

sft_status SFT(add_velocity)(CWorld* world, sft_id character, CVec velocity) {
  if (!non_null(world)) return null_argument();
  return status_of(world->add_velocity(from_c_id(character), velocity));
}

sft_status SFT(set_surface)(CWorld* world, sft_id body, const CSurface* surface) {
  if (!non_null(world, surface)) return null_argument();
  if (const Error error = check_reserve(*surface)) return fail(error);
  return status_of(world->set_surface(from_c_id(body), {surface->friction, surface->velocity}));
}

sft_status SFT(set_material_surface)(CWorld* world, uint32_t material, const CSurface* surface) {
  if (!non_null(world, surface)) return null_argument();
  if (const Error error = check_reserve(*surface)) return fail(error);
  return status_of(world->set_material_surface(material, {surface->friction, surface->velocity}));
}
