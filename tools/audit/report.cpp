// The audit's report, and the files that it goes into.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "audit/audit.hpp"
#include "common/files.hpp"
#include "common/json_reader.hpp"
#include "common/json_writer.hpp"
#include "common/text.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app {
namespace {

constexpr std::array<std::string_view, 7> kind_names = {
    "leak", "trap", "step", "slope", "doorway", "unreachable", "degenerate"};

Finding read_finding(const JsonValue& json) {
  const std::string name = json.at("kind").text();
  const auto* const kind = std::find(kind_names.begin(), kind_names.end(), name);
  if (kind == kind_names.end()) {
    json.at("kind").fail("expected " + either_of(kind_names) + ", not " + in_quotes(name));
  }
  Finding finding = {.kind = static_cast<FindingKind>(kind - kind_names.begin()),
                     .position = json.at("position").vec<3>()};
  if (const auto message = json.find("message")) finding.message = message->text();
  if (const auto scenario = json.find("scenario")) finding.scenario = scenario->text();
  return finding;
}

}  // namespace

std::string_view kind_name(FindingKind kind) {
  return kind_names.at(static_cast<std::size_t>(kind));
}

std::size_t AuditReport::count(FindingKind kind) const {
  return std::count_if(findings.begin(), findings.end(),
                       [kind](const Finding& finding) { return finding.kind == kind; });
}

bool AuditReport::has_faults() const {
  return count(FindingKind::leak) + count(FindingKind::trap) > 0;
}

void write_audit_scenarios(const std::filesystem::path& folder, const LevelOptions& options,
                           AuditReport& report) {
  make_folder(folder);
  std::array<int, kind_names.size()> written = {};
  for (Finding& finding : report.findings) {
    if (!is_fault(finding.kind)) continue;
    const std::string_view kind = kind_name(finding.kind);
    const int number = ++written.at(static_cast<std::size_t>(finding.kind));
    const std::filesystem::path file = folder / fmt::format("{}-{}.json", kind, number);
    write_scenario(file, {.description = fmt::format("A {} at {}: {}.", kind,
                                                     point_text(finding.position), finding.message),
                          .rate = audit_rate,
                          .level = report.level,
                          .level_options = options,
                          .characters = {{report.character, finding.inputs}}});
    finding.scenario = file.string();
  }
}

std::string audit_json(const AuditReport& report) {
  Json findings = Json::array();
  for (const Finding& finding : report.findings) {
    Json& json = findings.emplace_back();
    json["kind"] = kind_name(finding.kind);
    json["severity"] = is_fault(finding.kind) ? "error" : "warning";
    json["position"] = finding.position;
    json["message"] = finding.message;
    if (!finding.scenario.empty()) json["scenario"] = finding.scenario;
  }
  return report_text({{"level", report.level},
                      {"start", report.start},
                      {"reachable_area", report.reachable_area},
                      {"findings", findings}});
}

AuditReport read_audit_json(const std::filesystem::path& file) {
  const JsonFile document(file);
  const JsonValue json = document.root();
  AuditReport report;
  for (const JsonValue& finding : json.at("findings").list()) {
    report.findings.push_back(read_finding(finding));
  }
  report.level = json.at("level").text();
  report.start = json.at("start").vec<3>();
  report.reachable_area = json.at("reachable_area").number(0, unlimited);
  return report;
}

}  // namespace surefoot::app
