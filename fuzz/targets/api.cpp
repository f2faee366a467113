// Sequences of calls to a 2D or a 3D world, with ordinary and extreme numbers, stale handles and
// rollbacks.
#include "common/state_hash.hpp"
#include "helpers/twins.hpp"
#include "support/in_plane.hpp"

namespace surefoot::fuzz {
namespace {

constexpr int most_calls = 64;

template <int D>
void change_body(Twins<D>& twins, Choices& choices) {
  const auto any_events = [&] {
    return EventOptions{choices.flag(), choices.layers(), choices.amount(0.01)};
  };
  const std::uint32_t kind = choices.below(10);
  if (kind < 3) {
    const Shape<D> shape = any_shape<D>(choices);
    BodyDef<D> def;
    if (choices.flag())
      def = {choices.pose<D>(), choices.layers(), 7, choices.flag(), any_events()};
    return twins.change([&](Scene<D>& world) { return world.add(shape, def); });
  }
  const BodyId id = twins.handle(choices);
  if (kind == 3) {
    twins.change([&](Scene<D>& world) { return world.remove(id); });
    expect(!twins.first.contains(id), "what was removed is still there");
  } else if (kind == 4) {
    const Shape<D> shape = any_shape<D>(choices);
    twins.change([&](Scene<D>& world) { return world.set_shape(id, shape); });
  } else if (kind == 5) {
    const EventOptions events = any_events();
    twins.change([&](Scene<D>& world) { return world.set_events(id, events); });
  } else if (kind == 6) {
    const std::uint32_t layers = choices.layers();
    twins.change([&](Scene<D>& world) { return world.set_layers(id, layers); });
    twins.change([&](Scene<D>& world) { return world.set_user_data(id, layers); });
  } else {
    const Pose<D> pose = choices.pose<D>();
    const double dt = choices.amount(0.05);
    twins.change([&](Scene<D>& world) {
      if (kind == 7) return world.teleport_body(id, pose);
      return id.index % 2 == 0 ? world.move_body(id, pose, dt)
                               : world.move_bodies({&id, 1}, {&pose, 1}, dt);
    });
  }
}

// Hashes the readable state, which must be finite, and the events, which this collects.
template <int D>
std::uint64_t state_hash(World<D>& world, const std::vector<BodyId>& handles) {
  app::StateHash hash;
  const auto add = [&](Vec<D> vector) {
    expect(is_finite(vector), "a position or a velocity is not finite");
    hash.add(vector);
  };
  hash.add(static_cast<double>(world.body_count()));
  for (const BodyId id : handles) {
    const Result<BodyInfo<D>> info = world.body_info(id);
    if (!info) continue;
    add(info->pose.position + info->pose.rotation * test::in_plane<D>(1, 2));
    add(info->velocity);
    add(info->shape.bounds().max);
    hash.add(Vec3{1.0 * info->layers, info->events.margin, static_cast<double>(info->user_data)});
    if (const Result<CharacterState<D>> state = world.state({id})) {
      add(state->position);
      add(state->velocity);
      hash.add(Vec2{state->eye_offset, state->grounded ? 1.0 : 0.0});
    }
  }
  for (const Event& event : world.collect_events()) {
    hash.add(Vec3{1.0 * event.watcher.index, 1.0 * event.other.index,
                  event.kind == EventKind::enter ? 1.0 : 0.0});
  }
  return hash.value();
}

template <int D>
std::vector<std::byte> stored(const World<D>& world) {
  std::vector<std::byte> bytes(world.store({}));
  world.store(bytes);
  return bytes;
}

template <int D>
void compare(Twins<D>& twins) {
  expect(stored<D>(twins.first) == stored<D>(twins.second), "the twins store different bytes");
  const auto read = [&](World<D>& world) { return state_hash(world, twins.handles); };
  expect(read(twins.first) == twins.on_second(read), "the twins differ");
}

// The first world is rolled back or loaded, and must go on as the second, which never stopped.
template <int D>
void interrupt(Twins<D>& twins, Choices& choices) {
  if (choices.flag()) {
    const Status loaded = twins.first.load(stored<D>(twins.first));
    return expect(static_cast<bool>(loaded), loaded.error().message);
  }
  twins.first.save(twins.snapshot);
  twins.will_roll_back = true;
  for (std::uint32_t left = choices.below(6); left > 0; --left) {
    const std::uint32_t kind = choices.below(D == 2 ? 4 : 3);
    if (kind == 0) change_body(twins, choices);
    if (kind == 1) change_character(twins, choices);
    if (kind == 2) twins.first.collect_events();
    if constexpr (D == 2) {
      if (kind == 3) change_crowd(twins, choices);
    }
  }
  twins.will_roll_back = false;
  expect(static_cast<bool>(twins.first.restore(twins.snapshot)), "a snapshot is rejected");
}

template <int D>
Verdict play_calls(Choices& choices) {
  Twins<D> twins;
  for (int calls = 0; calls < most_calls && !choices.used_up(); ++calls) {
    const std::uint32_t kind = choices.below(D == 2 ? 21 : 16);
    if (kind < 5) {
      change_body(twins, choices);
    } else if (kind < 10) {
      change_character(twins, choices);
    } else if (kind < 13) {
      query_world(twins, choices);
    } else if (kind == 13) {
      query_shapes<D>(choices);
    } else if (kind == 14) {
      compare(twins);
    } else if (kind == 15) {
      interrupt(twins, choices);
    } else if constexpr (D == 2) {
      (kind == 16 ? try_flow_field : change_crowd)(twins, choices);
    }
  }
  compare(twins);
  return twins.changes > 0 ? "" : "no change was accepted";
}

}  // namespace

Verdict fuzz_api(std::string_view input) {
  Choices choices(input);
  return choices.flag() ? play_calls<3>(choices) : play_calls<2>(choices);
}

}  // namespace surefoot::fuzz
