// Loads levels without holding up the window, and notices when their files change.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>

#include "explore/stage.hpp"

namespace surefoot::app::explore {

/// How a load ended.
struct Arrival {
  /// Null if it failed.
  std::shared_ptr<const Stage> stage;
  std::string error;
  /// Whether it is the open level, saved again.
  bool reload = false;
};

class Loader {
 public:
  /// Watches the file of the level that is open.
  explicit Loader(const Stage& open) : watched_(open.source), tried_stamp_(open.stamp) {}

  /// Loads a level in the background. The open one is watched until that succeeds.
  void open(const Source& source) { wanted_ = source; }

  /// Call it every frame with the time since the last.
  std::optional<Arrival> poll(double seconds);

  [[nodiscard]] bool busy() const { return wanted_ || loading_.valid(); }

 private:
  void start(const Source& source, bool reload);

  Source watched_;
  std::optional<Source> wanted_;
  // The watched file: when loading it was last tried, and at the last look.
  std::string tried_stamp_, seen_stamp_;
  double since_look_ = 0;
  std::future<Arrival> loading_;
};

}  // namespace surefoot::app::explore
