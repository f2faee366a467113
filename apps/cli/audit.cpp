// `surefoot audit`: finds where players fall out of a level or get trapped in it.
#include "audit/audit.hpp"

#include <cstdio>

#include <fmt/core.h>

#include "audit/picture.hpp"
#include "cli/character_options.hpp"
#include "cli/commands.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

constexpr int exit_faults_found = 3;

// The table lists at most this many warnings of each kind.
constexpr std::size_t max_listed_warnings = 10;

std::string findings_text(const AuditReport& report) {
  std::string text;
  std::size_t of_kind = 0;
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const Finding& finding = report.findings[i];
    of_kind = i > 0 && report.findings[i - 1].kind == finding.kind ? of_kind + 1 : 1;
    if (is_fault(finding.kind) || of_kind <= max_listed_warnings) {
      const std::string file = finding.scenario.empty() ? "" : " (" + finding.scenario + ")";
      text += fmt::format("{:>4}  {:<12}{:<26} {}{}\n", i + 1, kind_name(finding.kind),
                          point_text(finding.position), finding.message, printable(file));
    } else if (of_kind == max_listed_warnings + 1) {
      text +=
          fmt::format("{:>4}  {:<12}and {} more (--json lists all)\n", "", kind_name(finding.kind),
                      report.count(finding.kind) - max_listed_warnings);
    }
  }
  return text.empty() ? text : "\n" + text;
}

class AuditCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "audit",
            .summary = "Find where players fall out of a level or get trapped; exit 3 if they can.",
            .examples =
                "  surefoot audit castle.glb --start 0,1,0 --picture audit.png\n"
                "  surefoot audit castle.glb --jump 1.5 --scenarios findings --json\n"
                "  surefoot audit e1m1.obj --up z --scale 0.03 --skip 'sky*'\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.required_file("LEVEL", file_, "An OBJ, glTF, GLB, brush map or baked file");
    arguments.value(
        "--start", "X,Y,Z",
        [this](const std::string& text) { settings_.start = parse_point<3>(text); },
        "Where the player starts, after --scale and --up (default the largest floor)");
    character_.declare(arguments);
    arguments.value(
        "--max-area", "A",
        [this](const std::string& text) { settings_.max_area = parse_number(text, 1e-6, 1e18); },
        "Refuses more floor than this (default 250000 at a radius of 0.3)");
    declare_level_options(arguments, level_options_);
    declare_engine_options(arguments, threads_);
    declare_picture_option(arguments, picture_, "Draws a plan of each floor, with the findings");
    arguments.value(
        "--scenarios", "DIR",
        [this](const std::string& name) {
          if (name.empty()) throw UsageError("the folder's name is empty");
          scenarios_ = name;
        },
        "Writes a scenario for each leak and trap into this folder");
    arguments.flag("--json", json_, "Prints the report as JSON");
  }

  void run() override {
    complete_settings();
    if (!picture_.empty()) check_writable(picture_);
    const Level level = open_level(file_, level_options_);
    if (!scenarios_.empty()) {
      make_folder(scenarios_);
      check_writable(scenarios_ / "leak-1.json");
    }
    if (const std::string hint = units_hint(level, settings_); !hint.empty()) {
      std::fputs(fmt::format("surefoot: note: {}\n", hint).c_str(), stderr);
    }
    AuditReport report = audit(level);
    if (!scenarios_.empty()) write_audit_scenarios(scenarios_, level_options_, report);
    print(json_ ? audit_json(report) : text(level, report));
    if (!picture_.empty()) draw_audit(level, report).save_png(picture_);
    has_faults_ = report.has_faults();
  }

  [[nodiscard]] int exit_code() const override { return has_faults_ ? exit_faults_found : 0; }

 private:
  void complete_settings() {
    const NavSettings given = character_.settings();
    settings_.character = given.character;
    settings_.jump = given.jump;
    settings_.speed = given.speed;
  }

  [[nodiscard]] AuditReport audit(const Level& level) const {
    constexpr std::uint64_t steps = 1000;
    const ThreadPool pool(static_cast<unsigned>(threads_));
    Progress progress("auditing", steps);
    return *audit_level(level, settings_, pool, [&](double fraction) {
      progress.update(static_cast<std::uint64_t>(fraction * steps));
      return true;
    });
  }

  [[nodiscard]] std::string text(const Level& level, const AuditReport& report) const {
    const CharacterDef3& character = settings_.character;
    const std::size_t leaks = report.count(FindingKind::leak);
    const std::size_t traps = report.count(FindingKind::trap);
    return table_row("level", fmt::format("{} ({})", level.name,
                                          counted(level.mesh.triangles.size(), "triangle"))) +
           table_row("player", fmt::format("radius {:g}, height {:g}, step {:g}, slope {:g}, jump "
                                           "{:g}, speed {:.4g}, gravity {:.4g}",
                                           character.radius, character.height, character.step,
                                           character.slope, settings_.jump, settings_.speed,
                                           character.gravity)) +
           table_row("start", point_text(report.start) +
                                  (settings_.start ? "" : " (on the largest floor; see --start)")) +
           table_row("reachable", fmt::format("an area of {:.1f}", report.reachable_area)) +
           table_row("findings",
                     fmt::format("{}, {}, {}", counted(leaks, "leak"), counted(traps, "trap"),
                                 counted(report.findings.size() - leaks - traps, "warning"))) +
           findings_text(report);
  }

  std::filesystem::path file_, picture_, scenarios_;
  LevelOptions level_options_;
  AuditSettings settings_;
  CharacterOptions character_;
  std::uint64_t threads_ = 0;
  bool json_ = false;
  bool has_faults_ = false;
};

}  // namespace

std::unique_ptr<Command> audit_command() { return std::make_unique<AuditCommand>(); }

}  // namespace surefoot::app
