// The level audit: where can a player fall out of a level, or get trapped in it? docs/audit.md
// says how it searches.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/character.hpp>
#include <surefoot/runtime.hpp>

#include "common/level.hpp"
#include "scenario/scenario.hpp"

namespace surefoot::app {

/// Ticks a second, in the search and in its scenarios.
inline constexpr double audit_rate = 30;

struct AuditSettings {
  /// The audit uses its shape, size, step, slope, gravity and `ledge_catch`, with the default
  /// `Feel` and with +Y as `up`.
  CharacterDef3 character = {};
  /// Where the character's feet start, on or over a floor. By default, the middle of the largest
  /// floor.
  std::optional<Vec3> start = {};
  /// The jump height; 0 disables jumping.
  double jump = 1;
  /// The running speed, in units/s.
  double speed = 5;
  /// The largest floor area to explore, in units². 0 means 250,000 m² for the default radius,
  /// scaled by the square of the radius.
  double max_area = 0;
};

/// `leak` and `trap` are errors ("faults"). The rest are warnings.
enum class FindingKind : std::uint8_t { leak, trap, step, slope, doorway, unreachable, degenerate };

/// The kind's name in the report.
std::string_view kind_name(FindingKind kind);

inline bool is_fault(FindingKind kind) { return kind <= FindingKind::trap; }

struct Finding {
  FindingKind kind = FindingKind::leak;
  /// For a leak, where the player last stood.
  Vec3 position = {};
  /// What is wrong, in a line of English.
  std::string message = {};
  /// Points that cover the finding, such as the rim of a hole, for drawing. Not in the JSON.
  std::vector<Vec3> extent = {};
  /// For a leak or trap, the inputs that take `AuditReport::character` there. Not in the JSON.
  std::vector<HeldInput<3>> inputs = {};
  /// The file in which `write_audit_scenarios` stored those inputs.
  std::string scenario = {};
};

struct AuditReport {
  std::string level;
  /// Where the character first landed.
  Vec3 start = {};
  /// The floor area that the character can reach, seen from above, in units².
  double reachable_area = 0;
  /// Sorted by kind.
  std::vector<Finding> findings;
  /// The character at the start, to replay a finding's inputs with. Not in the JSON.
  CharacterDef3 character = {};
  /// The positions that the character reached, `spacing` apart, for drawing. Not in the JSON.
  std::vector<Vec3> reached;
  double spacing = 0;

  [[nodiscard]] std::size_t count(FindingKind kind) const;
  [[nodiscard]] bool has_faults() const;
};

/// Receives the fraction done, from 0 to 1, many times a second and on the thread that called
/// `audit_level`. Returning false cancels the audit.
using AuditProgress = std::function<bool(double share)>;

/// Explores a level. The report is the same on any executor, and empty if the audit was cancelled.
/// Throws `InputError` for invalid settings, a start without a floor, or too much floor.
std::optional<AuditReport> audit_level(const Level& level, const AuditSettings& settings,
                                       const Executor& executor = {},
                                       const AuditProgress& progress = {});

/// A line of advice if the level seems not to be in the character's units; otherwise empty.
std::string units_hint(const Level& level, const AuditSettings& settings);

/// Writes leak-1.json, trap-1.json and so on into a folder, and notes each name in its finding.
/// `options` are those that the level was loaded with. Throws `InputError`.
void write_audit_scenarios(const std::filesystem::path& folder, const LevelOptions& options,
                           AuditReport& report);

/// The report as `surefoot audit --json` prints it.
std::string audit_json(const AuditReport& report);

/// Reads a report that `audit_json` wrote. Throws `InputError`.
AuditReport read_audit_json(const std::filesystem::path& file);

}  // namespace surefoot::app
