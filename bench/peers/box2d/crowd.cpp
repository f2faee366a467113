// Box2D's side of the crowd rows: frictionless circles that do not turn, whose velocities are set
// every tick, stepped with the 8 and 3 iterations that its manual suggests.
#include "workloads/crowd.hpp"

#include <box2d/box2d.h>

namespace surefoot::bench {
namespace {

// One box for each run of solid tiles in a row.
void add_walls(const Arena& arena, b2World& world) {
  const b2BodyDef still;
  b2Body* walls = world.CreateBody(&still);
  for (std::uint32_t row = 0; row < arena.side; ++row) {
    for (std::uint32_t first = 0; first < arena.side; ++first) {
      std::uint32_t end = first;
      while (end < arena.side && arena.tiles[row * arena.side + end] != tile::empty) ++end;
      if (end == first) continue;
      const float half = static_cast<float>(end - first) / 2;
      b2PolygonShape box;
      box.SetAsBox(half, 0.5F, {static_cast<float>(first) + half, static_cast<float>(row) + 0.5F},
                   0);
      walls->CreateFixture(&box, 0);
      first = end;
    }
  }
}

// The circles pass through each other if `group` is negative.
CrowdRun play_circles(const Arena& arena, CrowdGoal goal, int ticks, std::int16_t group) {
  b2World world({0, 0});
  add_walls(arena, world);
  b2CircleShape circle;
  circle.m_radius = static_cast<float>(crowd_radius);
  b2FixtureDef fixture;
  fixture.shape = &circle;
  fixture.density = 1;
  fixture.friction = 0;
  fixture.filter.groupIndex = group;
  b2BodyDef def;
  def.type = b2_dynamicBody;
  def.fixedRotation = true;
  std::vector<b2Body*> bodies;
  for (const Vec2 start : arena.starts) {
    def.position.Set(static_cast<float>(start.x), static_cast<float>(start.y));
    bodies.emplace_back(world.CreateBody(&def))->CreateFixture(&fixture);
  }
  return play_crowd(arena, goal, ticks,
                    [&](std::span<const Vec2> wanted, std::span<Vec2> positions) {
                      for (std::size_t i = 0; i < bodies.size(); ++i) {
                        bodies[i]->SetLinearVelocity(
                            {static_cast<float>(wanted[i].x), static_cast<float>(wanted[i].y)});
                      }
                      world.Step(static_cast<float>(crowd_tick), 8, 3);
                      for (std::size_t i = 0; i < bodies.size(); ++i) {
                        positions[i] = {bodies[i]->GetPosition().x, bodies[i]->GetPosition().y};
                      }
                    });
}

}  // namespace

CrowdRun play_crowd_with_box2d(const Arena& arena, CrowdGoal goal, int ticks) {
  return play_circles(arena, goal, ticks, 0);
}

CrowdRun play_movers_with_box2d(const Arena& arena, int ticks) {
  return play_circles(arena, CrowdGoal::roam, ticks, -1);
}

}  // namespace surefoot::bench
