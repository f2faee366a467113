#include "world/rest.hpp"

namespace surefoot::detail {
namespace {

// Nothing of it runs down with time.
template <int D>
bool is_calm(const CharacterState<D>& state) {
  const CharacterMemory<D>& memory = state.memory;
  return state.velocity == Vec<D>{} && memory.impulse == Vec<D>{} && memory.inherited == Vec<D>{} &&
         state.eye_offset == 0 && memory.buffer_left == 0 && memory.drop_left == 0 &&
         !memory.slipped && !memory.jump_rising && !memory.just_placed && !state.stuck &&
         !state.crushed;
}

// For calm states, and in all that a move reads.
template <int D>
bool stands_alike(const CharacterState<D>& a, const CharacterState<D>& b) {
  return same_bits(a.position, b.position) && a.grounded == b.grounded &&
         a.ground.body == b.ground.body && a.ground.part == b.ground.part &&
         a.ground.primitive == b.ground.primitive && same_bits(a.ground.point, b.ground.point) &&
         same_bits(a.ground.normal, b.ground.normal) &&
         same_bits(a.memory.support, b.memory.support) &&
         same_bits(a.memory.foothold, b.memory.foothold) &&
         same_bits(a.memory.foothold_normal, b.memory.foothold_normal) &&
         a.memory.coyote_left == b.memory.coyote_left && a.memory.slide == b.memory.slide;
}

}  // namespace

template <int D>
void Rest<D>::note(const movement::Actor<D>& actor, const CharacterState<D>& before,
                   const CharacterInput<D>& input, double dt, const CharacterMove<D>& move,
                   const movement::Company<D>& company) {
  resting_ = false;
  if (!is_idle(input) || dt == 0 || company.found || move.touch_count != 0 || move.landed ||
      !(move.grounded || actor.profile.is_top_down()) || !is_calm(before) || !is_calm(move) ||
      !stands_alike(before, move)) {
    return;
  }
  // Bodies that push are looked for a radius further out.
  region_ = inflated(company.searched, actor.profile.radius());
  revision_ = actor.bodies.changes().revision();
  only_dt_ = actor.profile.def().feel.coyote_time > 0 ? dt : 0;
  const std::optional<std::uint32_t> count = count_near(actor, before.memory.clock);
  resting_ = count.has_value();
  near_count_ = count.value_or(0);
}

template <int D>
bool Rest<D>::lasts(const movement::Actor<D>& actor, CharacterState<D>& state) {
  const Bodies<D>& bodies = actor.bodies;
  const bool is_news =
      bodies.changes().revision() != revision_ || bodies.clock() != state.memory.clock;
  if (is_news && count_near(actor, state.memory.clock) != near_count_) return false;
  if (!is_alone_in(actor, inflated(region_, -actor.profile.radius() / 2))) return false;
  revision_ = bodies.changes().revision();
  state.memory.clock = bodies.clock();
  return true;
}

template <int D>
std::optional<std::uint32_t> Rest<D>::count_near(const movement::Actor<D>& actor,
                                                 std::uint64_t clock) const {
  std::uint32_t count = 0;
  const bool unchanged =
      actor.bodies.visit_solids(region_, actor.profile.def().mask, [&](const Body<D>& body) {
        count += intersects(actor.bodies.outline(body.id.index).bounds, region_) ? 1 : 0;
        return body.changed_at <= revision_ && body.moved_at <= clock;
      });
  return unchanged ? std::optional(count) : std::nullopt;
}

template class Rest<2>;
template class Rest<3>;

}  // namespace surefoot::detail
