// Times a batch of 1,000 moves: surefoot_batch_walk LEVEL REPEATS
// batch_walk.py and BatchWalk.cs do the same. Each prints the nanoseconds of a move, without and
// with its outcome, and the sum of the bits of the final coordinates.
#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include <surefoot/loaders.hpp>
#include <surefoot/surefoot.hpp>

using namespace surefoot;

namespace {

constexpr int count = 1000, ticks = 90;

// Each tick counts with its least time in any repeat, which leaves out other programs' turns.
double time_walk(World3& world, const Snapshot3& start, std::span<const CharacterId> walkers,
                 std::span<CharacterMove3> moves, int repeats) {
  std::vector<CharacterInput3> inputs(count);
  std::vector<double> least(ticks, unlimited);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    world.restore(start);
    for (int tick = 0; tick < ticks; ++tick) {
      const int turn = tick / 30;
      for (int i = 0; i < count; ++i) {
        inputs[i].velocity = {(i * 7 + turn) % 8 - 3.5, 0, (i * 3 + turn) % 7 - 3.0};
      }
      const auto begin = std::chrono::steady_clock::now();
      world.move(walkers, inputs, 1.0 / 60, {}, moves);
      const std::chrono::duration<double, std::nano> took =
          std::chrono::steady_clock::now() - begin;
      least[tick] = std::min(least[tick], took.count());
    }
  }
  return std::accumulate(least.begin(), least.end(), 0.0) / (ticks * count);
}

}  // namespace

int main(int argument_count, char** arguments) {
  if (argument_count != 3) return EXIT_FAILURE;
  const auto level = load_mesh(arguments[1]);
  if (!level) {
    std::fprintf(stderr, "%s\n", level.error().message.c_str());
    return EXIT_FAILURE;
  }
  World3 world;
  world.add(*level);
  std::vector<CharacterId> walkers(count);
  for (int i = 0; i < count; ++i) {
    const int column = i % 40, row = i / 40;
    walkers[i] =
        *world.add_character({.position = {column * 0.5 - 10, 0, row * 0.5 - 6}, .layers = 0});
  }
  Snapshot3 start;
  world.save(start);

  std::vector<CharacterMove3> moves(count);
  const int repeats = std::atoi(arguments[2]);
  const double plain = time_walk(world, start, walkers, {}, repeats);
  const double with_outcomes = time_walk(world, start, walkers, moves, repeats);
  unsigned long long bits = 0;
  for (const CharacterMove3& move : moves) {
    for (const double coordinate : {move.position.x, move.position.y, move.position.z}) {
      bits += std::bit_cast<std::uint64_t>(coordinate);
    }
  }
  std::printf("%.0f %.0f %llx\n", plain, with_outcomes, bits);
}
