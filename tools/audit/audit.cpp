#include "audit/audit.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/core.h>

#include "audit/findings.hpp"
#include "audit/search.hpp"
#include "audit/survey.hpp"
#include "common/errors.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

using namespace audit;

// 250,000 m² for a person.
constexpr double default_max_squares = 1'562'500;
// A level with more floor than the limit is given up at this share of it. That still lets a small
// level through that stands on a vast plane.
constexpr double early_share = 0.1;

double square_area(const AuditSettings& settings) {
  return std::pow(square_side(settings.character), 2);
}

double area_limit(const AuditSettings& settings) {
  return settings.max_area > 0 ? settings.max_area : default_max_squares * square_area(settings);
}

std::string extent_text(const Level& level) {
  const Vec3 size = level.bounds.max - level.bounds.min;
  return fmt::format("{:.5g} x {:.5g} x {:.5g}", size.x, size.y, size.z);
}

SearchLimits search_limits(const Level& level, const AuditSettings& settings) {
  const double area = gentle_area(level.mesh, settings.character.slope);
  const double limit = area_limit(settings);
  // Walls and slopes give a square more than one place.
  const double share = area > limit ? early_share : 4;
  return {.most = std::min(share * limit / square_area(settings), 1e9),
          .refusal = fmt::format(
              "{}: too much floor for a character of radius {:g}: the level is {}, with a floor "
              "area of {:.0f}, and the limit is {:.0f}. If it is not in metres, give --scale (0.01 "
              "for centimetres); if it is that large, raise --max-area",
              level.name, settings.character.radius, extent_text(level), area, limit)};
}

Vec3 choose_start(const Site& site, const Survey& survey) {
  if (const std::optional<Vec3> start = survey.best_start()) return *start;
  throw InputError(fmt::format(
      "{}: found no floor with room for a character {:g} high; the level is {} with Y up (try "
      "--scale if it is not in metres, or --up z)",
      site.level.name, site.def.height, extent_text(site.level)));
}

[[noreturn]] void refuse_start(const Level& level, Vec3 start, std::string_view cause) {
  throw InputError(fmt::format("{}: the start {} {}; the level reaches from {} to {}", level.name,
                               point_text(start), cause, point_text(level.bounds.min),
                               point_text(level.bounds.max)));
}

void append(std::vector<Finding>& findings, std::vector<Finding> more) {
  std::move(more.begin(), more.end(), std::back_inserter(findings));
}

AuditReport run_audit(Site& site, const AuditSettings& settings) {
  const Level& level = site.level;
  std::optional<Survey> survey;
  const Vec3 start = settings.start ? *settings.start : choose_start(site, survey.emplace(site));
  AuditReport report;
  report.level = level.name;
  report.character = site.def;
  report.character.position = start;
  report.character.position.y = std::min(start.y, level.bounds.max.y + site.def.height);

  const CharacterId character = site.add_ghost(report.character);
  const Pilot pilot(site, character);
  const CharacterState3 first = site.world.state(character).value();
  const Outcome landing = pilot.play(first, {});
  if (landing.end == Outcome::End::fell_out || landing.end == Outcome::End::lost) {
    refuse_start(level, start, "has no floor under it");
  }
  if (pilot.step(landing.state, {}).stuck)
    refuse_start(level, start, "has no room for the character");
  report.start = landing.state.position;

  if (!survey) survey.emplace(site);
  SearchLimits limits = search_limits(level, settings);
  limits.expected = std::min(survey->squares(), limits.most);
  Places places(site, pilot, first);
  explore(site, pilot, limits, places);

  site.tell_progress(0.92);
  report.findings = find_leaks(site, pilot, places);
  append(report.findings, find_traps(site, pilot, places));
  site.tell_progress(0.94);
  append(report.findings, find_near_misses(site, places));
  site.tell_progress(0.97);
  append(report.findings, survey->unreached(places));
  append(report.findings, find_degenerate_triangles(site));
  report.reachable_area = measure_area(site, places);
  report.spacing = site.grid.side;
  report.reached.reserve(places.size());
  for (Index i = 0; i < places.size(); ++i) report.reached.push_back(places[i].position);
  site.tell_progress(1);
  return report;
}

}  // namespace

std::optional<AuditReport> audit_level(const Level& level, const AuditSettings& settings,
                                       const Executor& executor, const AuditProgress& progress) {
  Site site(level, settings, executor, progress);
  try {
    return run_audit(site, settings);
  } catch (const Cancelled&) {
    return std::nullopt;
  }
}

std::string units_hint(const Level& level, const AuditSettings& settings) {
  const Vec3 size = level.bounds.max - level.bounds.min;
  const double height = settings.character.height;
  const double area = gentle_area(level.mesh, settings.character.slope);
  const bool is_tiny = std::max(size.x, size.z) < 1.5 * height;
  const bool is_vast = area > 0.2 * default_max_squares * square_area(settings);
  if (!is_tiny && !is_vast) return "";
  return fmt::format(
      "the level is {}, which is {} for a character {:g} high; if it is not in "
      "metres, give --scale",
      extent_text(level), is_tiny ? "tiny" : "vast", height);
}

}  // namespace surefoot::app
