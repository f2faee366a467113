// Runs the level audit in the background.
#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <optional>

#include "audit/audit.hpp"
#include "explore/stage.hpp"

namespace surefoot::app::explore {

/// It starts when it is made, and is cancelled when it is destroyed.
class AuditJob {
 public:
  AuditJob(std::shared_ptr<const Stage> stage, const Tuning& tuning, std::optional<Vec3> start);
  ~AuditJob() { cancelled_ = true; }

  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }
  /// The report, once it is ready; ask no more after that. Throws what the audit threw.
  std::optional<AuditReport> poll();

 private:
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<std::optional<AuditReport>> report_;  // Last, as its end waits for the thread.
};

}  // namespace surefoot::app::explore
