#include "audit/audit.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/core.h>

#include "audit/findings.hpp"
#include "audit/floor_survey.hpp"
#include "audit/search.hpp"
#include "common/errors.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

using namespace audit;

// 250,000 m² with the default radius.
constexpr double default_max_cells = 1'562'500;
// If a level has more floor than the limit, the search fails after this fraction of the limit. A
// small enclosed level on a vast plane still passes.
constexpr double early_fraction = 0.1;

double cell_area(const AuditSettings& settings) {
  return std::pow(cell_size(settings.character), 2);
}

double area_limit(const AuditSettings& settings) {
  return settings.max_area > 0 ? settings.max_area : default_max_cells * cell_area(settings);
}

std::string extent_text(const Level& level) {
  const Vec3 size = level.bounds.max - level.bounds.min;
  return fmt::format("{:.5g} x {:.5g} x {:.5g}", size.x, size.y, size.z);
}

SearchLimits search_limits(const Level& level, const AuditSettings& settings) {
  const double area = walkable_area(level.mesh, settings.character.slope);
  const double limit = area_limit(settings);
  // Walls and slopes give a cell more than one node.
  const double share = area > limit ? early_fraction : 4;
  return {.max_nodes = std::min(share * limit / cell_area(settings), 1e9),
          .error = fmt::format(
              "{}: too much floor for a character of radius {:g}: the level is {}, with a floor "
              "area of {:.0f}, and the limit is {:.0f}. If it is not in metres, give --scale (0.01 "
              "for centimetres); if it is that large, raise --max-area",
              level.name, settings.character.radius, extent_text(level), area, limit)};
}

Vec3 choose_start(const Context& context, const FloorSurvey& survey) {
  if (const std::optional<Vec3> start = survey.best_start()) return *start;
  throw InputError(fmt::format(
      "{}: found no floor with room for a character {:g} high; the level is {} with Y up (try "
      "--scale if it is not in metres, or --up z)",
      context.level.name, context.def.height, extent_text(context.level)));
}

[[noreturn]] void fail_start(const Level& level, Vec3 start, std::string_view cause) {
  throw InputError(fmt::format("{}: the start {} {}; the level reaches from {} to {}", level.name,
                               point_text(start), cause, point_text(level.bounds.min),
                               point_text(level.bounds.max)));
}

void append(std::vector<Finding>& findings, std::vector<Finding> more) {
  std::move(more.begin(), more.end(), std::back_inserter(findings));
}

AuditReport run_audit(Context& context, const AuditSettings& settings) {
  const Level& level = context.level;
  std::optional<FloorSurvey> survey;
  const Vec3 start =
      settings.start ? *settings.start : choose_start(context, survey.emplace(context));
  AuditReport report;
  report.level = level.name;
  report.character = context.def;
  report.character.position = start;
  report.character.position.y = std::min(start.y, level.bounds.max.y + context.def.height);

  const CharacterId character = context.add_ghost(report.character);
  const Bot bot = context.bot_for(character);
  const CharacterState3 first = context.world.state(character).value();
  const Outcome landing = bot.play(first, {});
  if (landing.end == Outcome::End::fell_out || landing.end == Outcome::End::timed_out) {
    fail_start(level, start, "has no floor under it");
  }
  if (bot.step(landing.state, {}).stuck) fail_start(level, start, "has no room for the character");
  report.start = landing.state.position;

  if (!survey) survey.emplace(context);
  SearchLimits limits = search_limits(level, settings);
  limits.expected_nodes = std::min(survey->cells(), limits.max_nodes);
  Graph graph(context, bot, first);
  explore(context, bot, limits, graph);

  context.report_progress(0.92);
  report.findings = find_leaks(context, bot, graph);
  append(report.findings, find_traps(context, bot, graph));
  context.report_progress(0.94);
  append(report.findings, find_near_misses(context, graph));
  context.report_progress(0.97);
  append(report.findings, survey->unreached(graph));
  append(report.findings, find_degenerate_triangles(context));
  report.reachable_area = measure_area(context, graph);
  report.spacing = context.grid.side;
  report.reached.reserve(graph.size());
  for (Index i = 0; i < graph.size(); ++i) report.reached.push_back(graph[i].position);
  context.report_progress(1);
  return report;
}

}  // namespace

std::optional<AuditReport> audit_level(const Level& level, const AuditSettings& settings,
                                       const Executor& executor, const AuditProgress& progress) {
  Context context(level, settings, executor, progress);
  try {
    return run_audit(context, settings);
  } catch (const Cancelled&) {
    return std::nullopt;
  }
}

std::string units_hint(const Level& level, const AuditSettings& settings) {
  const Vec3 size = level.bounds.max - level.bounds.min;
  const double height = settings.character.height;
  const double area = walkable_area(level.mesh, settings.character.slope);
  const bool is_tiny = std::max(size.x, size.z) < 1.5 * height;
  const bool is_vast = area > 0.2 * default_max_cells * cell_area(settings);
  if (!is_tiny && !is_vast) return "";
  return fmt::format(
      "the level is {}, which is {} for a character {:g} high; if it is not in "
      "metres, give --scale",
      extent_text(level), is_tiny ? "tiny" : "vast", height);
}

}  // namespace surefoot::app
