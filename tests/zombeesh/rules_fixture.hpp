// A quiet game, and short ways to put things in it.
#pragma once

#include "zombeesh/field.hpp"
#include "zombeesh/rules/orders.hpp"

namespace zombeesh::test {

class Rules : public testing::Test {
 protected:
  using enum BuildingKind;

  Entity build(BuildingKind kind, Cell corner) {
    EXPECT_EQ(apply(*game, Build{kind, corner}), "");
    return game->building_at[corner];
  }

  void build_all(BuildingKind kind, Cell first, Cell last) {
    each_cell(first, last, [&](Cell cell) { build(kind, cell); });
  }

  void ring_the_base(BuildingKind kind) {
    each_cell({40, 24}, {55, 39}, [&](Cell cell) {
      if (cell.column == 40 || cell.column == 55 || cell.row == 24 || cell.row == 39)
        build(kind, cell);
    });
  }

  // A zombie that stays where it is put.
  Entity dummy(Vec2 at) {
    const Entity zombie = spawn_zombie(*game, ZombieKind::walker, at);
    game->world.set_holding(game->bodies[zombie], true);
    return zombie;
  }

  std::vector<Entity> squad(Cell first, Cell last) {
    std::vector<Entity> soldiers;
    each_cell(first, last, [&](Cell cell) {
      soldiers.push_back(spawn_soldier(*game, SoldierKind::rifleman, center_of(cell)));
    });
    return soldiers;
  }

  bool is_hurt(Entity entity) {
    return !game->entities.alive(entity) ||
           game->healths[entity].points < game->healths[entity].full;
  }

  bool all_stand() {
    for (const auto soldier : game->soldiers) {
      if (!orders_of(*game, soldier.first).empty()) return false;
    }
    return true;
  }

  Vec2 position(Entity entity) { return game->transforms[entity].position; }

  std::unique_ptr<Game> game = quiet_game();
};

}  // namespace zombeesh::test
