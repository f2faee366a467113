#include <algorithm>
#include <cstdlib>

#include "common/random.hpp"
#include "levels.hpp"

namespace surefoot::levels {
namespace {

constexpr int columns = 240, rows = 160;

// Whether the tile this far from the middle is in a ring wall with clipped corners and four gates.
bool in_ring(int across, int down, int size, int gate, bool gates_at_corners) {
  const int out = std::max(std::max(across, down), (across + down) * 2 / 3);
  if (out < size || out > size + 1) return false;
  return gates_at_corners ? std::abs(across - down) > gate : std::min(across, down) >= gate;
}

}  // namespace

std::string fortress() {
  std::string text;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const int across = std::abs(2 * column + 1 - columns) / 2;
      const int down = std::abs(2 * row + 1 - rows) / 2;
      const bool house = across % 12 >= 6 && down % 12 >= 7 && across < 36 && down < 36 &&
                         across + down > 36 && across + down < 58;
      const bool wall = across == columns / 2 - 1 || down == rows / 2 - 1 || house ||
                        in_ring(across, down, 16, 3, true) || in_ring(across, down, 44, 3, false);
      text += wall ? '#' : '.';
    }
    text += '\n';
  }
  app::Random random(1);
  for (int rock = 0; rock < 160; ++rock) {
    const int column = random.whole(6, columns - 7), row = random.whole(6, rows - 7);
    const int size = random.whole(1, 4);
    if (std::abs(column - columns / 2) < 54 && std::abs(row - rows / 2) < 54) continue;
    for (int y = -size; y <= size; ++y) {
      for (int x = -size; x <= size; ++x) {
        if (x * x + y * y <= size * size + 1) text[(row + y) * (columns + 1) + column + x] = '#';
      }
    }
  }
  return text;
}

}  // namespace surefoot::levels
