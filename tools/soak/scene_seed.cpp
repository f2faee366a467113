#include "soak/scene_seed.hpp"

#include <ostream>

#include "soak/scene_text.hpp"

namespace surefoot::app::soak {
namespace {

template <int D>
WalkOutcome play_scene_in(SceneKind kind, Random& random, std::ostream* trace) {
  WalkSetup<D> setup = {.kind = kind, .layout = make_layout<D>(kind, random), .trace = trace};
  if (one_in(random, 2)) setup.placement = Placement<D>(random);
  setup.tick = 1 / one_of(random, {30.0, 60.0, 60.0, log_uniform(random, 20, 240)});
  if (one_in(random, kind == SceneKind::frame ? 2 : 6)) setup.moves_per_tick = random.whole(2, 4);
  if (trace) {
    *trace << text_of(D, "D at size ", setup.placement.scale, " and place ", setup.placement.offset,
                      ", ", 1 / setup.tick, " ticks a second, moves a tick: ", setup.moves_per_tick,
                      '\n')
           << describe(setup.layout);
  }
  return kind == SceneKind::frame ? play_moving_frame(setup, random) : play_walk(setup, random);
}

}  // namespace

WalkOutcome play_scene(const SceneId& id, std::ostream* trace) {
  const auto kind = static_cast<std::uint64_t>(id.kind);
  Random random(Random(Random(id.seed).next() + kind * scenes_per_seed + id.walk).next());
  return id.dimensions() == 2 ? play_scene_in<2>(id.kind, random, trace)
                              : play_scene_in<3>(id.kind, random, trace);
}

std::string describe(const SceneId& id, const Finding& finding) {
  return text_of(scene_kind_names.at(static_cast<std::size_t>(id.kind)), " seed ", id.seed,
                 " walk ", id.walk, " (", id.dimensions(), "D): ", name_of(finding.fault), ": ",
                 finding.detail);
}

}  // namespace surefoot::app::soak
