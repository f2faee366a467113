#include "zombeesh/files/state.hpp"

#include <map>

#include "zombeesh/files/records.hpp"
#include "zombeesh/rules/systems.hpp"

namespace zombeesh {
namespace {

std::vector<OrderRecord> order_records(const Game& game) {
  std::map<std::uint64_t, OrderRecord> by_number;
  for (const auto soldier : game.soldiers) {
    for (const HeldOrder& order : orders_of(game, soldier.first)) {
      OrderRecord& record = by_number[order.number];
      record.order = {order.kind, order.goal, order.target};
      record.soldiers.push_back(soldier.first);
    }
  }
  std::vector<OrderRecord> records;
  records.reserve(by_number.size());
  for (auto& [number, record] : by_number) records.push_back(std::move(record));
  return records;
}

GameRecord record_of(const Game& game) {
  GameRecord all;
  all.terrain = game.terrain;
  all.progress = game.progress;
  all.random = game.random.state();
  all.generations.assign(game.entities.generations().begin(), game.entities.generations().end());
  for (const auto [entity, lair] : game.lairs) all.lairs.push_back({entity, lair});
  for (const auto [entity, building] : game.buildings) {
    const Gun* gun = game.guns.find(entity);
    all.buildings.push_back({entity, game.transforms[entity].facing, game.healths[entity],
                             gun != nullptr ? *gun : Gun{}, building});
  }
  for (const auto [entity, soldier] : game.soldiers) {
    all.soldiers.push_back(
        {entity, game.transforms[entity], game.healths[entity], game.guns[entity], soldier});
  }
  for (const auto [entity, zombie] : game.zombies) {
    all.zombies.push_back({entity, game.transforms[entity], game.healths[entity], zombie});
  }
  for (const auto [entity, crate] : game.crates) {
    all.crates.push_back({entity, game.transforms[entity].position, crate});
  }
  for (const auto [entity, bullet] : game.bullets) all.bullets.push_back({entity, bullet});
  for (const auto [entity, shell] : game.shells) all.shells.push_back({entity, shell});
  game.messages.each_delayed([&](const Messages::Letter& letter, std::uint64_t delay) {
    if (!std::holds_alternative<Detonate>(letter.message)) {
      surefoot::fatal("saves have no place for this delayed message");
    }
    all.fuses.push_back({letter.to, static_cast<Tick>(delay)});
  });
  all.orders = order_records(game);
  return all;
}

// Builds a game from its record, and checks the constraints that involve several fields.
class Rebuilder {
 public:
  Rebuilder(const Archive& archive, Game& game) : archive_(archive), game_(game) {}

  void rebuild(const GameRecord& all) {
    game_.random = surefoot::app::Random(all.random);
    game_.entities.restore(all.generations);
    claimed_.resize(all.generations.size());

    archive_.require(all.lairs.size() == all.terrain.lairs.size(), "the number of lairs");
    for (const auto& [entity, lair] : all.lairs) add_lair(claim(entity), lair);
    for (const BuildingRecord& record : all.buildings) add_building(record);
    for (const auto& [entity, place, health, gun, soldier] : all.soldiers) {
      check_unit(place, health);
      attach(game_, claim(entity), soldier, place, health);
      restore_gun(entity, gun);
    }
    for (const auto& [entity, place, health, zombie] : all.zombies) {
      check_unit(place, health);
      attach(game_, claim(entity), zombie, place, health);
      game_.world.set_wanted_velocity(game_.bodies[entity], place.facing * spec(zombie.kind).speed);
    }
    for (const auto& [entity, position, crate] : all.crates) {
      attach(game_, claim(entity), crate, position);
    }
    for (const auto& [entity, bullet] : all.bullets) game_.bullets.add(claim(entity), bullet);
    for (const auto& [entity, shell] : all.shells) game_.shells.add(claim(entity), shell);
    for (const Fuse& fuse : all.fuses) game_.messages.send(fuse.to, Detonate{}, fuse.delay);
    for (const OrderRecord& record : all.orders) add_order(record);

    archive_.require(claims_ == game_.entities.size(), "the number of entities");
    archive_.require(game_.base || all.progress.outcome == Outcome::defeat, "the base");
    preview_routes(game_);
  }

 private:
  // Checks that an entity is alive and appears in only one record.
  Entity claim(Entity entity) {
    archive_.require(game_.entities.alive(entity) && !claimed_[entity.index], "an entity");
    claimed_[entity.index] = true;
    ++claims_;
    return entity;
  }

  void add_lair(Entity entity, const Lair& lair) {
    archive_.require(std::cmp_equal(lair.number, game_.lairs.size()), "a lair's number");
    archive_.require(game_.base_distances.steps(game_.terrain.lairs[lair.number]) > 0,
                     "a lair's place");
    attach(game_, entity, lair);
  }

  void add_building(const BuildingRecord& record) {
    const Building& building = record.building;
    const int side = spec(building.kind).size;
    // Buildings come before units, so only the ground and other buildings can be in the way.
    archive_.require(
        game_.build_grid.check(game_.world, building.corner, {side, side}) == kit::Obstacle::none,
        "a building's place");
    archive_.require(building.kind != BuildingKind::base || building.corner == game_.terrain.base,
                     "the base");
    archive_.require(building.queue.empty() || building.kind == BuildingKind::barracks,
                     "a barracks' queue");
    attach(game_, claim(record.entity), building, record.facing, record.health);
    restore_gun(record.entity, record.gun);
  }

  void add_order(const OrderRecord& record) {
    if (record.order.kind == OrderKind::attack) {
      // Formats 1 and 2 keep an attack until the tick after its target has died.
      if (archive_.version() < 3 && !game_.entities.alive(record.order.target)) return;
      archive_.require(can_be_attacked(game_, record.order.target), "an order's target");
    }
    for (const Entity soldier : record.soldiers) {
      archive_.require(game_.soldiers.contains(soldier), "an order's soldier");
      archive_.require(*game_.world.list_orders(game_.bodies[soldier]) < max_saved_orders,
                       "the number of a soldier's orders");
    }
    give_order(game_, record.soldiers, record.order, true);
  }

  void check_unit(const Transform& place, const Health& health) const {
    archive_.require(game_.terrain.ground.contains(cell_of(place.position)), "a unit's position");
    archive_.require(health.points > 0, "a unit's health");
  }

  void restore_gun(Entity entity, const Gun& saved) {
    if (Gun* gun = game_.guns.find(entity)) *gun = {gun->weapon, saved.target, saved.ready_at};
  }

  const Archive& archive_;
  Game& game_;
  std::vector<bool> claimed_;
  std::size_t claims_ = 0;
};

}  // namespace

void write_state(Archive& archive, const Game& game) {
  GameRecord all = record_of(game);
  transfer(archive, all);
}

std::unique_ptr<Game> read_state(Archive& archive) {
  GameRecord all;
  transfer(archive, all);
  auto game = std::make_unique<Game>(all.terrain, all.progress);
  Rebuilder(archive, *game).rebuild(all);
  return game;
}

std::unique_ptr<Game> copy_of(const Game& game) {
  Archive written;
  write_state(written, game);
  Archive read(written.bytes(), "the game in play");
  return read_state(read);
}

std::uint64_t state_hash(const Game& game) {
  Archive archive;
  write_state(archive, game);
  return fnv1a(archive.bytes());
}

}  // namespace zombeesh
