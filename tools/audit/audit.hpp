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
  /// Its shape, size, step, slope, gravity and `ledge_catch` count. It has the default `Feel`, and
  /// its `up` is +Y.
  CharacterDef3 character = {};
  /// Where the soles start, on or over a floor. Without it, the middle of the largest floor.
  std::optional<Vec3> start = {};
  /// How high it jumps; 0 for not at all.
  double jump = 1;
  /// How fast it runs, in units/s.
  double speed = 5;
  /// The most floor to explore, in units². 0 stands for 250,000 m² with a person, and as much in
  /// proportion with another character.
  double max_area = 0;
};

/// The first two are faults, and the rest are warnings.
enum class FindingKind : std::uint8_t { leak, trap, step, slope, doorway, unreachable, degenerate };

/// As the report spells it.
std::string_view kind_name(FindingKind kind);

inline bool is_fault(FindingKind kind) { return kind <= FindingKind::trap; }

struct Finding {
  FindingKind kind = FindingKind::leak;
  /// For a leak, where the player last stood.
  Vec3 position = {};
  /// What is wrong, in a line of English.
  std::string message = {};
  /// Points all over it, such as along the rim of a hole, for drawing. Not in the JSON.
  std::vector<Vec3> extent = {};
  /// For a fault, the input that takes `AuditReport::character` there. Not in the JSON.
  std::vector<HeldInput<3>> inputs = {};
  /// The file that `write_audit_scenarios` put that in.
  std::string scenario = {};
};

struct AuditReport {
  std::string level;
  /// Where the character came to stand at first.
  Vec3 start = {};
  /// The floor that it can get to, seen from above, in units².
  double reachable_area = 0;
  /// In the order of their kinds.
  std::vector<Finding> findings;
  /// As it is before the findings' inputs. Not in the JSON.
  CharacterDef3 character = {};
  /// The places where it stood, `spacing` apart, for drawing. Not in the JSON.
  std::vector<Vec3> reached;
  double spacing = 0;

  [[nodiscard]] std::size_t count(FindingKind kind) const;
  [[nodiscard]] bool has_faults() const;
};

/// Is told the share that is done, from 0 to 1, many times a second and on the thread that called
/// `audit_level`. Returning false cancels the audit.
using AuditProgress = std::function<bool(double share)>;

/// Explores a level. The report is the same on any executor, and empty if it was cancelled. Throws
/// `InputError` for settings that make no sense, a start without a floor, or too much floor.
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

/// Reads that back. Throws `InputError`.
AuditReport read_audit_json(const std::filesystem::path& file);

}  // namespace surefoot::app
