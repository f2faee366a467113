#include "explore/audit_job.hpp"

#include <chrono>
#include <utility>

namespace surefoot::app::explore {

AuditJob::AuditJob(std::shared_ptr<const Stage> stage, const Tuning& tuning,
                   std::optional<Vec3> start) {
  AuditSettings settings = {.character = tuning.def, .start = start, .jump = tuning.jump_height};
  settings.character.feel = {};
  settings.speed = tuning.run_speed;
  report_ = std::async(std::launch::async, [this, stage = std::move(stage), settings] {
    const ThreadPool pool;
    return audit_level(stage->level, settings, pool, [this](double fraction) {
      progress_ = fraction;
      return !cancelled_;
    });
  });
}

std::optional<AuditReport> AuditJob::poll() {
  if (report_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
  return report_.get();
}

}  // namespace surefoot::app::explore
