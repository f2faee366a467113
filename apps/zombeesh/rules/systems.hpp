// The systems that make up a tick, grouped by their source file.
#pragma once

#include "zombeesh/rules/game.hpp"

namespace zombeesh {

/// Spreads periodic work evenly over the ticks: true for each entity once in every `period`.
inline bool is_turn(const Game& game, Entity entity, std::uint32_t period) {
  return (static_cast<std::uint32_t>(game.progress.now) + entity.index) % period == 0;
}

// spawn.cpp. `attach` gives an entity all the components and bodies of its kind, whether it is new
// or comes from a save.
void attach(Game& game, Entity entity, const Zombie& zombie, const Transform& place, Health health);
void attach(Game& game, Entity entity, const Soldier& soldier, const Transform& place,
            Health health);
void attach(Game& game, Entity entity, const Building& building, Vec2 facing, Health health);
void attach(Game& game, Entity entity, Crate crate, Vec2 position);
void attach(Game& game, Entity entity, Lair lair);
Entity spawn_zombie(Game& game, ZombieKind kind, Vec2 position);
Entity spawn_soldier(Game& game, SoldierKind kind, Vec2 position);
Entity spawn_building(Game& game, BuildingKind kind, Cell corner, int paid = 0);
void remove_building(Game& game, Entity entity);

// waves.cpp
void listen_for_waves(Game& game);
void begin_wave(Game& game);
void release_zombies(Game& game);

// zombies.cpp
void update_routes(Game& game);
void lure_zombies(Game& game);
void drive_zombies(Game& game);

// orders.cpp, which has its own header too
void drive_soldiers(Game& game);
void handle_arrivals(Game& game);

// defence.cpp
void rouse_defenders(Game& game);

// guns.cpp
/// Whether a gun could hit a zombie or a barrel from where it is.
bool can_hit(const Game& game, Entity shooter, Entity target);
/// Whether a shot from a point, at any range, has room to pass everything before the target. A gun
/// also fires at a target that it only just sees, but may then hit a corner every time.
bool has_line_of_fire(const Game& game, Vec2 from, Entity target);
void fire_guns(Game& game);
void fly_bullets(Game& game);

// damage.cpp
void listen_for_damage(Game& game);
bool was_just_hurt(const Game& game, Entity entity);
void regenerate_health(Game& game);

// economy.cpp
void listen_for_economy(Game& game);
void train_recruits(Game& game);
/// The nearest place to `wish` beside a building where a soldier fits.
std::optional<Vec2> room_beside(const Game& game, Entity building, Vec2 wish);
void drop_crates(Game& game);

}  // namespace zombeesh
