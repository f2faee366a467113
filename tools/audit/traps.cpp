#include <algorithm>
#include <cmath>

#include "audit/findings.hpp"

namespace surefoot::app::audit {
namespace {

// A region of fewer nodes that leads on to another trap, or out of the level, is just a ledge on
// the way there and is not reported.
constexpr std::size_t min_passage_nodes = 16;
// A trap's scenario ends with this many ticks of standing still.
constexpr int ticks_at_end = 15;

// The nodes of each trap.
std::vector<std::vector<Index>> trap_nodes(const Context& context, const Graph& graph) {
  const std::vector<Index> regions = graph.regions();
  std::vector<Index> cut_off, number(graph.size(), no_index);
  std::vector<Vec3> points;
  for (Index i = 0; i < graph.size(); ++i) {
    if (regions[i] == regions[0]) continue;
    number[i] = static_cast<Index>(cut_off.size());
    cut_off.push_back(i);
    points.push_back(graph[i].position);
  }
  DisjointSets groups(cut_off.size());
  for (const Index i : cut_off) groups.join(number[i], number[regions[i]]);
  // The search may have missed links between the parts of one trap, so merge adjacent regions.
  groups.join_near(points, 2 * context.grid.side, [&](Index a, Index b) {
    const Vec3 waist = upward * (context.def.height / 2);
    return std::abs(points[a].y - points[b].y) <= context.def.step + context.def.radius &&
           context.is_clear(points[a] + waist, points[b] + waist);
  });

  std::vector<bool> leads_on(graph.size());
  for (const auto& [from, to] : graph.links()) {
    if (regions[from] != regions[to]) leads_on[regions[from]] = true;
  }
  for (const Fall& fall : graph.falls()) leads_on[regions[fall.from]] = true;
  std::vector<std::vector<Index>> traps;
  for (std::vector<Index>& members : groups.lists()) {
    const bool is_passage = std::all_of(members.begin(), members.end(),
                                        [&](Index i) { return leads_on[regions[cut_off[i]]]; });
    if (is_passage && members.size() < min_passage_nodes) continue;
    for (Index& member : members) member = cut_off[member];
    traps.push_back(std::move(members));
  }
  return traps;
}

// Makes the scenario show that there is no exit: adds a jump in each of four directions and the
// walk back, if that returns to the same spot.
void append_escape_attempts(const Context& context, const Bot& bot, CharacterState3 state,
                            std::vector<HeldInput<3>>& inputs) {
  const Vec3 spot = state.position;
  for (const Vec2 direction : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    std::vector<HeldInput<3>> more;
    const Outcome out = bot.play(state, {.kind = Manoeuvre::Kind::leap, .direction = direction},
                                 append_inputs_to(more));
    if (out.end == Outcome::End::fell_out) continue;
    const Outcome back = bot.play(out.state, {.via = flat(spot)}, append_inputs_to(more));
    if (distance(back.state.position, spot) > context.def.radius) continue;
    inputs.insert(inputs.end(), more.begin(), more.end());
    state = back.state;
  }
  // Stand still only if the character stays: it may need input to keep hanging on an edge.
  const Vec3 last = state.position;
  for (int tick = 0; tick < ticks_at_end; ++tick) state = bot.step(state, {});
  if (distance(state.position, last) < context.def.radius) inputs.push_back({ticks_at_end, {}});
}

Finding trap_finding(const Context& context, const Bot& bot, const Graph& graph,
                     std::span<const Index> members) {
  Finding trap = {.kind = FindingKind::trap};
  for (const Index i : members) trap.extent.push_back(graph[i].position);
  const Index middle = members[most_central(trap.extent)];
  trap.position = graph[middle].position;
  append_escape_attempts(context, bot, graph.replay_to(middle, trap.inputs).state, trap.inputs);

  const bool can_stand =
      std::any_of(members.begin(), members.end(), [&](Index i) { return !graph[i].wedged; });
  const double area = static_cast<double>(members.size()) * context.grid.side * context.grid.side;
  trap.message = can_stand ? "no way back from an area of about " + size_text(area)
                           : "the player is wedged here and cannot stand";
  return trap;
}

}  // namespace

std::vector<Finding> find_traps(const Context& context, const Bot& bot, const Graph& graph) {
  const std::vector<std::vector<Index>> traps = trap_nodes(context, graph);
  return context.map(traps.size(),
                     [&](Index i) { return trap_finding(context, bot, graph, traps[i]); });
}

}  // namespace surefoot::app::audit
