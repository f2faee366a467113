#include <algorithm>
#include <array>
#include <vector>

#include <surefoot/loaders.hpp>
#include <surefoot/world3.hpp>

using namespace surefoot;

constexpr int ticks = 300, delay = 6;  // An input takes six ticks to arrive.

// Each player turns now and then, and jumps.
CharacterInput3 input_of(int player, int tick) {
  const int leg = tick / (20 + 7 * player);
  return {.velocity = forward(180.0 * player + 130.0 * leg) * 4, .jump = tick % 50 == 0 ? 5.0 : 0};
}

struct Peer {
  Peer(const Shape3& level, int player) : me(player) {
    world.add(level);
    for (const double x : {-11.0, -10.0}) heroes.push_back(*world.add_character({{x, 0, -7}}));
  }

  // Until the other player's input is known, the guess is that it has not changed.
  void play(int tick) {
    world.save(before[tick % before.size()]);
    std::array<CharacterInput3, 2> inputs;
    inputs[me] = input_of(me, tick);
    if (!theirs.empty()) inputs[1 - me] = tick < std::ssize(theirs) ? theirs[tick] : theirs.back();
    world.move(heroes, inputs, 1.0 / 60);
  }

  // Inputs arrive in order. After a wrong guess, it goes back and plays those ticks again.
  void receive(const CharacterInput3& input, int ticks_played) {
    const CharacterInput3 guess = theirs.empty() ? CharacterInput3{} : theirs.back();
    const auto tick = static_cast<int>(theirs.size());
    theirs.push_back(input);
    if (input.velocity == guess.velocity && input.jump == guess.jump) return;
    world.restore(before[tick % before.size()]);
    for (int again = tick; again < ticks_played; ++again) play(again);
  }

  std::vector<std::byte> state() const {
    std::vector<std::byte> bytes(world.store({}));
    world.store(bytes);
    return bytes;
  }

  int me;
  World3 world;
  std::vector<CharacterId> heroes;
  std::vector<CharacterInput3> theirs;
  std::array<Snapshot3, delay + 1> before;
};

int main() {
  const Shape3 level = load_mesh("levels/building.obj").value();
  Peer peers[] = {{level, 0}, {level, 1}};
  bool have_differed = false;
  for (int tick = 0; tick < ticks + delay; ++tick) {
    for (Peer& peer : peers) {
      if (tick >= delay) peer.receive(input_of(1 - peer.me, tick - delay), std::min(tick, ticks));
      if (tick < ticks) peer.play(tick);
    }
    have_differed = have_differed || peers[0].state() != peers[1].state();
  }
  return have_differed && peers[0].state() == peers[1].state() ? 0 : 1;  // They agree to the bit.
}
