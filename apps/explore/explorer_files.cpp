// The explorer's files: levels, recordings and audit reports.
#include <exception>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "explore/explorer.hpp"
#include "explore/recording.hpp"

namespace surefoot::app::explore {

namespace fs = std::filesystem;

void Explorer::open_file(const fs::path& file) {
  if (file.extension() == ".json") {
    try {
      open_report(file);
      return;
    } catch (const InputError& error) {
      if (!load_map(file)) {
        notify(fmt::format("This is neither a map nor an audit's report: {}", error.what()), true);
        return;
      }
    }
  }
  // The units and options carry over only if it is the same file.
  std::error_code ignored;
  open(fs::equivalent(file, stage_->source.file, ignored) ? stage_->source : Source{file});
}

void Explorer::receive(const LoadResult& loaded) {
  load_error_ = printable(loaded.error);
  if (!loaded.stage) {
    notify("Kept the level as it was: " + loaded.error, true);
    return;
  }
  finish_recording();
  cancel_audit();
  forget_navigation();
  shot_marks_.clear();
  const double old_units = stage_->source.units;
  const bool was_playground = stage_->source.file.empty();
  stage_ = loaded.stage;
  notify((loaded.reload ? "Reloaded " : "Opened ") + stage_->level.name);
  if (loaded.reload) {
    const double falling = game_.hero().move.velocity.y;
    game_ = Game(stage_, game_.hero_settings());
    game_.keep_falling(falling);
    report_is_old_ = report_.has_value();
    return;
  }
  const Tuning usual = default_tuning(stage_->source);
  Tuning kept = tuning_.scaled(stage_->source.units / old_units);
  if (was_playground != stage_->source.file.empty()) {
    kept.def.feel.air_jumps = usual.def.feel.air_jumps;
    kept.def.feel.wall_jump_speed = usual.def.feel.wall_jump_speed;
  }
  if (!tune(kept)) tuning_ = usual;
  enter_stage();
}

void Explorer::start_recording() {
  if (game_.recording() != nullptr) return;
  game_.start_recording();
  notify("Recording.");
}

std::optional<fs::path> Explorer::finish_recording() {
  if (game_.recording() == nullptr) return std::nullopt;
  std::optional<fs::path> saved;
  std::error_code ignored;
  // If the folder is read-only or full, save in the temporary folder rather than lose the
  // recording.
  for (const fs::path& folder : {recording_folder, fs::temp_directory_path(ignored)}) {
    const fs::path file = free_recording_name(folder);
    try {
      write_recording(game_, file);
      notify(fmt::format("Saved {}: {}", file.string(), counted(game_.recorded_ticks(), "tick")));
      saved = file;
      break;
    } catch (const InputError& error) {
      notify(error.what(), true);
    }
  }
  game_.stop_recording();
  return saved;
}

void Explorer::start_audit() {
  cancel_audit();
  const AuditSettings settings = {.character = tuning_.def,
                                  .start = teleport_ ? teleport_ : respawn_point_,
                                  .jump = tuning_.jump_height,
                                  .speed = tuning_.run_speed};
  audit_ = std::make_unique<AuditJob>(
      [stage = stage_, settings](const Executor& executor, const JobProgress& progress) {
        return audit_level(stage->level, settings, executor, progress);
      });
}

void Explorer::poll_audit() {
  if (!audit_) return;
  try {
    std::optional<AuditReport> report = audit_->poll();
    if (!report) return;
    set_report(std::move(report));
  } catch (const std::exception& error) {
    notify(fmt::format("The audit failed: {}", error.what()), true);
  }
  audit_.reset();
}

void Explorer::open_report(const fs::path& file) {
  set_report(read_audit_json(file));
  if (fs::path(report_->level).filename() != fs::path(stage_->level.name).filename()) {
    notify("This report is about another file: " + report_->level, true);
  }
}

void Explorer::set_report(std::optional<AuditReport> report) {
  report_ = std::move(report);
  report_is_old_ = false;
  shown_finding_.reset();
  if (!report_) return;
  const std::size_t leaks = report_->count(FindingKind::leak);
  const std::size_t traps = report_->count(FindingKind::trap);
  notify(fmt::format("The audit found {}, {} and {}.", counted(leaks, "leak"),
                     counted(traps, "trap"),
                     counted(report_->findings.size() - leaks - traps, "warning")));
}

void Explorer::show_finding(std::size_t index) {
  if (!report_ || index >= report_->findings.size()) return;
  const Finding& finding = report_->findings[index];
  shown_finding_ = index;
  camera.look_at(game_.world(), finding.position, tuning_.def.height);
  notify(fmt::format("{} of {}, {}: {}", index + 1, report_->findings.size(),
                     kind_name(finding.kind), finding.message));
}

}  // namespace surefoot::app::explore
