// Loads levels on another thread, and reloads a level when its file changes.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "explore/stage.hpp"

namespace surefoot::app::explore {

/// The result of a load.
struct LoadResult {
  /// Null if the load failed.
  std::shared_ptr<const Stage> stage;
  std::string error;
  /// Whether this is the open level, reloaded after a change.
  bool reload = false;
};

class Loader {
 public:
  /// Watches the file of the level that is open.
  explicit Loader(const Stage& open) : watched_(open.source), tried_stamp_(open.stamp) {}

  /// Loads a level in the background. The open level stays watched until that succeeds.
  void open(const Source& source) { wanted_ = source; }

  /// Call every frame with the time since the last. Returns a load's result when it is ready.
  std::optional<LoadResult> poll(double seconds);

  [[nodiscard]] bool busy() const { return wanted_ || loading_.valid(); }

 private:
  void start(const Source& source, bool reload);

  Source watched_;
  std::optional<Source> wanted_;
  // The watched file's `file_stamp` at the last attempt to load it, and at the last check.
  std::string tried_stamp_, seen_stamp_;
  double since_check_ = 0;
  std::future<LoadResult> loading_;
};

}  // namespace surefoot::app::explore
