// A flow field, for pathfinding. It has three parts: a walkable grid rasterized from the world's
// walls, an integration field of the travel time to the nearest goal, and the lookup that turns
// those into a direction at any point.
#pragma once

#include "navigation/integration_field.hpp"
#include "navigation/path_finder.hpp"
#include "navigation/substitute_goals.hpp"

namespace surefoot::detail {

// All arguments have been checked.
struct Flow {
  Flow(const Bodies<2>& bodies, const FlowFieldDef& def, std::int32_t columns, std::int32_t rows);

  static const Bodies<2>& bodies_of(const World2& world) { return world.bodies(); }

  void set_goals(std::span<const Vec2> goals, double reach);
  void set_cost(const Box2& area, std::uint8_t cost);
  void update(const Bodies<2>& bodies);

  Vec2 direction(Vec2 point) const;
  std::optional<double> distance(Vec2 point) const;

  WalkableGrid grid;
  IntegrationField integration;
  PathFinder paths;

 private:
  // A cell that counts as arrived, and its nearest goal.
  struct GoalCell {
    std::uint32_t cell;
    Vec2 goal;
  };

  // The straight way from a cell's anchor to that of the neighbour which its heading is nearest to.
  // The neighbour has an earlier time, and no wall is within the field's radius of the way.
  struct Link {
    std::uint32_t from, to;
    Vec2 along;   // Of unit length.
    Vec2 offset;  // From a given point to the nearest point of the link.
    bool is_passed;
  };

  void find_goal_cells();
  Vec2 goal_of(std::uint32_t cell) const;
  std::uint32_t cell_under(Vec2 point, double search) const;
  bool is_at_substitute(Vec2 point, std::uint32_t cell) const;
  Vec2 heading_in_the_open(Vec2 point, std::uint32_t cell) const;
  Vec2 blended_heading(Vec2 point, Vec2 own) const;
  bool is_heading_clear(Vec2 point, std::uint32_t cell) const;
  Link link_from(std::uint32_t cell, Vec2 point) const;
  Link link_to_follow(Vec2 point, std::uint32_t cell) const;
  Vec2 heading_along(const Link& link, Vec2 point) const;

  Array<Vec2> goals_;
  double goal_reach_ = 0;
  bool goals_changed_ = false;
  Array<GoalCell> goal_cells_;  // By cell.
  SubstituteGoals substitutes_;
  std::uint64_t seen_revision_;
};

}  // namespace surefoot::detail
