/// The character that a navigation mesh is made for, and how it crosses the mesh's links.
#pragma once

#include <cstdint>
#include <span>

#include <surefoot/character.hpp>
#include <surefoot/result.hpp>

namespace surefoot {

/// The most materials that one navigation mesh tells apart.
inline constexpr std::uint32_t max_nav_materials = 62;

/// The settings that decide where a character can go: its `shape`, `radius`, `height`, `step`,
/// `slope`, `gravity` and `ledge_catch`. The rest have their defaults.
[[nodiscard]] CharacterDef3 walking_settings(const CharacterDef3& character);

/// Who walks on a navigation mesh. The defaults suit a person in metres.
struct NavSettings {
  /// A mesh keeps its `walking_settings` and its `mask`. `up` must be +Y.
  CharacterDef3 character = {};
  /// The height of a jump; 0 for none.
  double jump = 1;
  /// The horizontal speed in jumps and drops, in units/s: from 1 to 1,000 radii a second.
  double speed = 5;
  /// The deepest drop that becomes a link.
  double max_drop = unlimited;
  /// The materials that can be given a cost; see `NavMesh::set_material_cost`.
  std::span<const std::uint32_t> materials = {};

  /// The same in a level that has `units` to the metre.
  [[nodiscard]] NavSettings scaled(double units) const;
  /// Why these settings cannot be used, if they cannot.
  [[nodiscard]] Error error() const;

  /// The highest ledge that the character can jump or step onto.
  [[nodiscard]] double highest_ledge() const;
  /// How far a jump carries the character before it is `drop` below its take-off point.
  [[nodiscard]] double jump_length(double drop) const;
};

/// How a link is crossed.
enum class NavLinkKind : std::uint8_t {
  walk,      ///< Straight on: off a ledge, or over ground that the mesh leaves out.
  jump,      ///< With a jump at the start.
  ladder,    ///< Up and then across, or across and then down, at half of `NavSettings::speed`.
  teleport,  ///< At once.
  custom,    ///< By the game, as on a lift.
  /// Off a ledge, straight away from `to`, and back in the air to the floor under that ledge.
  drop_under,
  /// With a jump after a run of one radius, from the very edge.
  running_jump,
};

/// A one-way connection between two places on a navigation mesh.
struct NavLink {
  Vec3 from = {};
  Vec3 to = {};
  NavLinkKind kind = NavLinkKind::walk;
  /// The length of a walk that is as good. 0 means the distance from `from` to `to`.
  double cost = 0;
  /// Reported in paths, and for agents on the link.
  std::uint64_t user_data = 0;

  [[nodiscard]] bool jumps() const {
    return kind == NavLinkKind::jump || kind == NavLinkKind::running_jump;
  }
};

/// How far a character has got on a link.
enum class LinkProgress : std::uint8_t { under_way, crossed, failed };

/// The input for the next `dt` seconds of a character at `position`, which set off from the start
/// of `link` `elapsed` seconds ago. It is empty for a teleport and a custom link. Agents use it,
/// and the builder proves its links with it.
[[nodiscard]] CharacterInput3 link_input(const NavSettings& settings, const NavLink& link,
                                         Vec3 position, double elapsed, double dt);

/// Whether that character has arrived, or has fallen short or run out of time. A custom link never
/// fails.
[[nodiscard]] LinkProgress link_progress(const NavSettings& settings, const NavLink& link,
                                         Vec3 position, bool grounded, double elapsed);

}  // namespace surefoot
