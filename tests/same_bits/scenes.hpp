// Scenes that use all of the core, and nothing else. They take no memory from the heap themselves.
#pragma once

#include <cstddef>
#include <span>

#include "same_bits/dice.hpp"
#include "same_bits/record.hpp"

namespace surefoot::same_bits {

// What a scene is played with.
class Director {
 public:
  virtual ~Director() = default;

  // Plays ticks from 0 up to `ticks`, a multiple of 32. A tick depends on its number and on the
  // world alone, so that a director may begin in the middle, from a stored world.
  template <int D, class Step>
  void play(World<D>& world, int ticks, const Step& step) {
    direct(world, ticks, [&step](int tick) { step(tick); });
  }

  Record record;
  Executor executor;

 private:
  virtual void direct(World<2>& world, int ticks, const Callback<void(int tick)>& step) = 0;
  virtual void direct(World<3>& world, int ticks, const Callback<void(int tick)>& step) = 0;
};

// A scene that has stopped doing what it is there for would prove nothing.
inline void expect(bool holds, const char* complaint) {
  if (!holds) fatal(complaint);
}
inline void must(const Status& status) {
  expect(static_cast<bool>(status), status.error().message);
}

void walking(Director& director);
void platforms(Director& director);
void movers_2d(Director& director);
void horde(Director& director);
void agents(Director& director);
template <int D>
void queries(Director& director);
template <int D>
void events(Director& director);
template <int D>
void denormals(Director& director);
void denormal_horde(Director& director);

struct NamedScene {
  const char* name;
  void (*play)(Director& director);
};

inline constexpr NamedScene all_scenes[] = {{"walking", walking},
                                            {"platforms", platforms},
                                            {"movers-2d", movers_2d},
                                            {"horde", horde},
                                            {"agents", agents},
                                            {"queries-2d", queries<2>},
                                            {"queries-3d", queries<3>},
                                            {"events-2d", events<2>},
                                            {"events-3d", events<3>},
                                            {"denormals-2d", denormals<2>},
                                            {"denormals-3d", denormals<3>},
                                            {"denormal-horde", denormal_horde}};

// A convex shape of any kind round the origin, about a unit in size.
template <int D>
Shape<D> any_convex(Dice& dice);

// Adds every kind of shape, within 32 units of `corner` toward the positive axes. Returns the one
// that is the ground: a mesh, or a grid of 32 by 32 tiles.
BodyId add_scenery(World<3>& world, Vec3 corner = {});
BodyId add_scenery(World<2>& world, Vec2 corner = {});

// Puts every kind of question to a world that has that scenery. Returns how many rays hit.
template <int D>
int ask_everything(const World<D>& world, Dice dice, Record& record, const Executor& executor);

}  // namespace surefoot::same_bits
