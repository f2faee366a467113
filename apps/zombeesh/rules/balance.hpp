// Every kind of thing in the game, and its numbers. Lengths are in cells and times in ticks.
// Saves hold these enums as numbers, so new kinds go at the end.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace zombeesh {

/// Raise this with any change to what a tick or a command does, since older replays will then
/// diverge.
inline constexpr std::uint32_t rules_version = 2;

using Tick = std::int32_t;
inline constexpr Tick second = 30;
inline constexpr double tick_seconds = 1.0 / second;

/// The collision layers of the game's world, and the masks that its queries use.
namespace layer {
inline constexpr std::uint32_t rock = 1, water = 2;
inline constexpr std::uint32_t tall_building = 4, low_building = 8, gate = 16;
inline constexpr std::uint32_t zombie = 32, soldier = 64, trigger = 128;

inline constexpr std::uint32_t ground = rock | water;
inline constexpr std::uint32_t buildings = tall_building | low_building | gate;
inline constexpr std::uint32_t stops_zombies = ground | buildings;
inline constexpr std::uint32_t stops_soldiers = stops_zombies & ~gate;
inline constexpr std::uint32_t stops_shots = rock | tall_building | gate;
}  // namespace layer

enum class Weapon : std::uint8_t { rifle, machine_gun, grenade, mortar };

struct WeaponSpec {
  int damage;
  Tick reload;
  double range;
  double blast = 0;  ///< A shell's blast radius; 0 for bullets.
  bool needs_sight = true;
};

inline constexpr std::array<WeaponSpec, 4> weapon_specs = {{
    {.damage = 15, .reload = 12, .range = 9},
    {.damage = 15, .reload = 5, .range = 11},
    {.damage = 36, .reload = 75, .range = 9, .blast = 1.5},
    {.damage = 45, .reload = 135, .range = 20, .blast = 2.3, .needs_sight = false},
}};

enum class ZombieKind : std::uint8_t { walker, runner, brute };

// The crowd solver takes two substeps if any unit moves over a quarter of its radius in a tick,
// which doubles its cost. So no speed is over 7.5 radii a second.
struct ZombieSpec {
  const char* name;
  int health;
  int bite;  ///< Damage, dealt twice a second.
  double radius, speed;
};

inline constexpr std::array<ZombieSpec, 3> zombie_specs = {{
    {.name = "Walker", .health = 44, .bite = 7, .radius = 0.34, .speed = 2.05},
    {.name = "Runner", .health = 28, .bite = 6, .radius = 0.36, .speed = 2.69},
    {.name = "Brute", .health = 600, .bite = 40, .radius = 0.45, .speed = 1.95},
}};

enum class SoldierKind : std::uint8_t { rifleman, grenadier };

struct SoldierSpec {
  const char* name;
  const char* purpose;
  int cost;
  Tick training;
  int health;
  Weapon weapon;
};

inline constexpr std::array<SoldierSpec, 2> soldier_specs = {{
    {"Rifleman", "Shoots on the move, and fetches supply crates.", 30, 4 * second, 100,
     Weapon::rifle},
    {"Grenadier", "Bursts grenades among packed zombies.", 70, 7 * second, 100, Weapon::grenade},
}};

inline constexpr double soldier_radius = 0.42, soldier_speed = 3.14;
/// A soldier defends what is bitten within the first distance of its post, and goes no further from
/// there than the second.
inline constexpr double alarm_range = 15, defence_range = 10;
inline constexpr std::size_t max_queued_orders = 16;

enum class BuildingKind : std::uint8_t {
  base,
  fence,
  wall,
  gate,
  tower,
  mortar,
  barracks,
  workshop,
  barrel
};

struct BuildingSpec {
  const char* name;
  const char* purpose;
  int size;  ///< The length of its side.
  int cost;
  int surcharge = 0;  ///< Extra cost for each one already built.
  int health;
  std::uint32_t layer;
  /// The path cost of one of its cells: how far zombies will walk round rather than break through.
  std::uint32_t detour = 12;
  /// Zombies do not attack a barrier while they have a way past it.
  bool barrier = false;
  int income = 0;  ///< Scrap a second.
  std::optional<Weapon> weapon = {};
};

inline constexpr std::array<BuildingSpec, 9> building_specs = {{
    {.name = "Base",
     .purpose = "Earns scrap. If it falls, you lose.",
     .size = 4,
     .cost = 0,
     .health = 5000,
     .layer = layer::tall_building,
     .detour = 1,
     .income = 5},
    {.name = "Fence",
     .purpose = "Stops zombies, and lets your shots through. Drag a line.",
     .size = 1,
     .cost = 3,
     .health = 320,
     .layer = layer::low_building,
     .detour = 8,
     .barrier = true},
    {.name = "Wall",
     .purpose = "Five times as strong as a fence, but stops shots too. Drag a line.",
     .size = 1,
     .cost = 5,
     .health = 1600,
     .layer = layer::tall_building,
     .detour = 40,
     .barrier = true},
    {.name = "Gate",
     .purpose = "A wall that your soldiers can pass.",
     .size = 1,
     .cost = 12,
     .health = 1200,
     .layer = layer::gate,
     .detour = 30,
     .barrier = true},
    {.name = "Tower",
     .purpose = "A machine gun. It shoots through fences, but not walls.",
     .size = 2,
     .cost = 80,
     .surcharge = 4,
     .health = 700,
     .layer = layer::low_building,
     .weapon = Weapon::machine_gun},
    {.name = "Mortar",
     .purpose = "Lobs shells far, and over walls. The answer to a horde.",
     .size = 2,
     .cost = 250,
     .surcharge = 60,
     .health = 500,
     .layer = layer::low_building,
     .weapon = Weapon::mortar},
    {.name = "Barracks",
     .purpose = "Trains soldiers. Select it and right-click to set where they gather.",
     .size = 3,
     .cost = 100,
     .health = 1200,
     .layer = layer::tall_building},
    {.name = "Workshop",
     .purpose = "Earns 2 scrap a second. The sooner you build it, the more it pays.",
     .size = 3,
     .cost = 120,
     .surcharge = 130,
     .health = 800,
     .layer = layer::tall_building,
     .income = 2},
    {.name = "Barrel",
     .purpose = "Explodes when it is shot or bitten, and hurts your side too.",
     .size = 1,
     .cost = 30,
     .health = 12,
     .layer = layer::tall_building,
     .detour = 1},
}};

inline constexpr int barrel_damage = 150;
inline constexpr double barrel_blast = 3.6;

struct WaveSpec {
  int zombies;
  int runners, brutes;  ///< In a thousand.
  int fronts;           ///< How many of every four lairs take part.
};

inline constexpr std::array<WaveSpec, 10> wave_specs = {{
    {30, 0, 0, 1},
    {80, 100, 0, 1},
    {180, 150, 0, 2},
    {350, 150, 12, 1},
    {700, 500, 6, 2},
    {1200, 150, 20, 2},
    {2400, 200, 15, 3},
    {4500, 250, 15, 2},
    {9000, 200, 15, 3},
    {20000, 150, 15, 4},
}};

inline constexpr int wave_count = static_cast<int>(wave_specs.size());
inline constexpr Tick first_wave_at = 60 * second, between_waves = 105 * second;

/// The size of a lair's spawn area in cells, which grows with the zombies it has yet to release.
/// Nothing may be built on the smallest area.
inline constexpr std::size_t min_spawn_cells = 120, max_spawn_cells = 3000;

enum class Difficulty : std::uint8_t { easy, normal, hard };

struct DifficultySpec {
  const char* name;
  int zombie_health;  ///< In percent.
};

inline constexpr std::array<DifficultySpec, 3> difficulty_specs = {
    {{"easy", 65}, {"normal", 100}, {"hard", 220}}};

inline constexpr int starting_scrap = 500, starting_soldiers = 6;
inline constexpr int kills_per_scrap = 10;
/// For each second by which a wave is called early.
inline constexpr int early_wave_scrap = 3;
inline constexpr int max_soldiers = 120, max_training_queue = 8, max_buildings = 10'000;

/// Each upgrade adds this many percent to the damage of every weapon.
inline constexpr int upgrade_percent = 25;
inline constexpr std::array<int, 4> upgrade_costs = {400, 900, 1600, 2500};

constexpr int damage_of(const WeaponSpec& weapon, int upgrades) {
  return weapon.damage * (100 + upgrade_percent * upgrades) / 100;
}

constexpr const WeaponSpec& spec(Weapon kind) { return weapon_specs[static_cast<int>(kind)]; }
constexpr const ZombieSpec& spec(ZombieKind kind) { return zombie_specs[static_cast<int>(kind)]; }
constexpr const SoldierSpec& spec(SoldierKind kind) {
  return soldier_specs[static_cast<int>(kind)];
}
constexpr const BuildingSpec& spec(BuildingKind kind) {
  return building_specs[static_cast<int>(kind)];
}
constexpr const DifficultySpec& spec(Difficulty kind) {
  return difficulty_specs[static_cast<int>(kind)];
}

}  // namespace zombeesh
