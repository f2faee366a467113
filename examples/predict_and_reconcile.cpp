// Client-side prediction and reconciliation, for a player on a platform that moves and turns.
#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

constexpr double dt = 1.0 / 60;
constexpr int ticks = 600, round_trip = 12;

// The player walks in a ring, and jumps now and then.
CharacterInput3 input_at(int tick) {
  return {.velocity = forward(3.0 * tick) * 2, .jump_height = tick % 90 == 0 ? 1.0 : 0};
}

// Where the platform is at the end of a tick. Both sides know that without being told.
Pose3 platform_at(int tick) {
  return {Vec3{3, 0.5, 0} * (tick * dt), rotation({0, 1, 0}, 10 * tick * dt)};
}

// What the server and the client both run.
struct Simulation {
  World3 world;
  BodyId platform = world.add(Box3{{-8, -1, -8}, {8, 0, 8}}).value();
  CharacterId hero = world.add_character({.feel = {.acceleration = 30}}).value();

  PackedState play(int tick, const CharacterInput3& input) {
    world.move_body(platform, platform_at(tick), dt);
    return pack_state(world.move(hero, input, dt).value());
  }
};

struct Client : Simulation {
  struct Prediction {
    CharacterInput3 input;
    PackedState state;
  };
  std::array<Prediction, 64> history;  // A ring, longer than any round trip.
  int now = 0, corrections = 0;

  // It moves at once, without waiting for the server.
  void predict(const CharacterInput3& input) {
    ++now;
    at(now) = {input, play(now, input)};
  }

  // The server's state after a tick has arrived.
  void reconcile(int tick, std::span<const std::byte> bytes) {
    if (tick > now || now - tick >= std::ssize(history)) return;
    if (std::ranges::equal(bytes, at(tick).state.bytes())) return;  // It predicted right.
    const Result<CharacterState3> state = unpack_state<3>(bytes);
    if (!state) return;  // The packet is damaged.
    ++corrections;
    world.teleport_body(platform, platform_at(tick));    // First the bodies go back,
    world.set_state(hero, *state);                       // then the character,
    for (int again = tick + 1; again <= now; ++again) {  // and the ticks since are replayed.
      at(again).state = play(again, at(again).input);
    }
  }

  Prediction& at(int tick) { return history[tick % history.size()]; }
};

int main() {
  Simulation server;
  Client client;
  std::deque<PackedState> in_transit;
  std::size_t largest = 0;
  for (int tick = 1; tick <= ticks; ++tick) {
    client.predict(input_at(tick));

    // The client cannot foresee these: knockback on the ground, a lost jump, knockback in the air.
    if (tick == 150 || tick == 460) server.world.add_velocity(server.hero, {-3, 0, 2});
    in_transit.push_back(server.play(tick, input_at(tick == 270 ? 269 : tick)));
    largest = std::max(largest, in_transit.back().size);

    if (tick <= round_trip) continue;
    client.reconcile(tick - round_trip, in_transit.front().bytes());
    in_transit.pop_front();
  }
  std::printf("%d corrections, and at most %zu bytes a state\n", client.corrections, largest);

  // One correction fixes each surprise, and both end bit-identical, still on the platform.
  const CharacterState3 end = client.world.state(client.hero).value();
  const bool agree = std::ranges::equal(pack_state(end).bytes(), in_transit.back().bytes());
  return client.corrections == 3 && agree && end.ground.body == client.platform ? 0 : 1;
}
