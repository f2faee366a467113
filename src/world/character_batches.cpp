// Moves many characters on several threads, with the results of single moves in order.
#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "fields/checks.hpp"
#include "world/characters.hpp"

namespace surefoot::detail {
namespace {

// Enough work to outweigh handing it to a thread.
constexpr std::size_t moves_per_job = 16;

// Assigning would put a copy of the move on the stack.
template <int D>
void put_move(const CharacterState<D>& state, CharacterMove<D>& move) {
  ::new (&move) CharacterMove<D>{state};
}

}  // namespace

template <int D>
Error Characters<D>::check_batch(const Bodies<D>& bodies, const Batch& batch) {
  ++batches_;
  const bool has_valid_dt = !check_move<D>({}, batch.dt);
  for (std::size_t i = 0; i < batch.ids.size(); ++i) {
    const CharacterId id = batch.ids[i];
    if (find(bodies, id) == nullptr) return at_index(stale_character, i);
    if (std::exchange(last_batch_[table_.record_of_slot[id.index]], batches_) == batches_) {
      return at_index(invalid("a batch names this character twice"), i);
    }
    if (!has_valid_dt || check_fields(batch.inputs[i]))
      return at_index(check_move(batch.inputs[i], batch.dt), i);
  }
  return {};
}

// Whether no move writes what another reads or writes: these characters are in no layer, collide
// with no character and ride on none.
template <int D>
bool Characters<D>::are_independent(const Bodies<D>& bodies,
                                    std::span<const CharacterId> ids) const {
  if (bodies.is_tracking_moves() || table_.may_have_riders) return false;
  if (bodies.characters().size() == 0) return true;
  return std::all_of(ids.begin(), ids.end(), [&](CharacterId id) {
    const CharacterDef<D>& def = table_[id].profile.def();
    return def.layers == 0 && !bodies.has_characters(def.mask);
  });
}

template <int D>
void Characters<D>::speculate(const Bodies<D>& bodies, Character& character,
                              const CharacterInput<D>& input, double dt,
                              Speculation& speculation) const {
  speculation.report = Report();
  // A sleeping character needs no speculative move. Setting `has_neighbours` discards this one.
  speculation.report.dependencies.has_neighbours = character.sleep.may_last(input, dt);
  if (speculation.report.dependencies.has_neighbours) return;
  speculation.from = character.state.position;
  speculation.state = character.state;
  movement::move(actor(bodies, character), input, dt, &character.cache, speculation.state,
                 speculation.report);
}

template <int D>
void Characters<D>::move_run(Bodies<D>& bodies, const Batch& batch, std::size_t first,
                             std::size_t end, const Speculation* speculations) {
  using Sleep = movement::Sleep<D>;
  const auto& [ids, inputs, dt, moves] = batch;
  for (std::size_t i = first; i < end; ++i) {
    // For sleeping characters, prefetching whole records would be most of the work.
    if (i + 2 < end && !(Sleep::is_idle(inputs[i + 1]) && Sleep::is_idle(inputs[i + 2]))) {
      prefetch_pair(table_[ids[i + 1]], table_[ids[i + 2]]);
      bodies.prefetch(ids[i + 2]);
    }
    Character& character = table_[ids[i]];
    const Speculation* speculation = speculations != nullptr ? &speculations[i] : nullptr;
    // A speculation holds if no other character was, or now is, where its move looked, and none has
    // pushed this one.
    const bool holds =
        speculation != nullptr && !speculation->report.dependencies.has_neighbours &&
        speculation->from == character.state.position && !character.state.memory.pushed_by &&
        is_alone_in(actor(bodies, character), speculation->report.dependencies.searched);
    Report report;
    if (holds) {
      character.sleep.note(actor(bodies, character), character.state, speculation->state, inputs[i],
                           dt, speculation->report, character.sleep_touches);
      character.state = speculation->state;
      Pushes pushes;
      commit(bodies, character, dt, speculation->report, pushes);
    } else {
      make_move(bodies, character, inputs[i], dt, report);
    }
    if (moves.empty()) continue;
    put_move(character.state, moves[i]);
    copy_events(holds ? speculation->report : report, moves[i]);
  }
}

// Unless the moves are independent, threads compute each speculatively, as if it came first. The
// moves are then committed in order, and any with another character near, then or now, is redone.
template <int D>
Status Characters<D>::move_all(Bodies<D>& bodies, std::span<const CharacterId> ids,
                               std::span<const CharacterInput<D>> inputs, double dt,
                               const Executor& executor, std::span<CharacterMove<D>> moves) {
  const Batch batch = {ids, inputs, dt, moves};
  if (const Error error = check_batch(bodies, batch)) return error;
  const std::size_t count = ids.size();
  if (!executor || count <= moves_per_job || dt == 0) {
    move_run(bodies, batch, 0, count, nullptr);
  } else if (are_independent(bodies, ids)) {
    parallel_for(executor, (count - 1) / moves_per_job + 1, 1, [&](std::size_t job) {
      const std::size_t first = job * moves_per_job;
      move_run(bodies, batch, first, std::min(first + moves_per_job, count), nullptr);
    });
  } else {
    if (speculations_.size() < count) speculations_.resize(count);
    parallel_for(executor, count, moves_per_job, [&](std::size_t i) {
      speculate(bodies, table_[ids[i]], inputs[i], dt, speculations_[i]);
    });
    move_run(bodies, batch, 0, count, speculations_.data());
  }
  return {};
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                       \
  template Status Characters<D>::move_all(Bodies<D>&, std::span<const CharacterId>,   \
                                          std::span<const CharacterInput<D>>, double, \
                                          const Executor&, std::span<CharacterMove<D>>);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail
