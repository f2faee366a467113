// Runs the level audit in the background.
#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <optional>

#include "audit/audit.hpp"
#include "explore/stage.hpp"

namespace surefoot::app::explore {

/// The constructor starts the audit, and the destructor cancels it.
class AuditJob {
 public:
  AuditJob(std::shared_ptr<const Stage> stage, const Tuning& tuning, std::optional<Vec3> start);
  ~AuditJob() { cancelled_ = true; }

  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }
  /// Returns the report once it is ready; do not call again after that. Rethrows the audit's
  /// errors.
  std::optional<AuditReport> poll();

 private:
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<std::optional<AuditReport>> report_;  // Last: its destructor joins the thread.
};

}  // namespace surefoot::app::explore
