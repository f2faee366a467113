#include <surefoot/kit.hpp>

using namespace surefoot;

struct Bomb {
  int fuse = 0;
};

int main() {
  kit::Entities entities;
  kit::Components<Bomb> bombs(entities);
  const kit::Entity first = entities.create();
  bombs.add(first, {3});

  double previous = 0, position = 0, drawn = 0;
  const auto tick = [&] {
    previous = position++;
    for (auto [entity, bomb] : bombs) {
      if (--bomb.fuse > 0) continue;
      entities.destroy(entity);
      bombs.add(entities.create(), Bomb{.fuse = 10});
    }
  };
  const auto draw = [&](double at) { drawn = at; };

  kit::FixedStep clock(1.0 / 30);
  for (const double frame_seconds : {0.016, 0.05, 0.017, 0.1}) {
    for (int n = clock.advance(frame_seconds); n > 0; --n) tick();
    draw(kit::interpolate(previous, position, clock.blend()));
  }
  return !entities.alive(first) && bombs.size() == 1 && drawn > 4 && drawn < 5 ? 0 : 1;
}
