#include "explore/loader.hpp"

#include <chrono>
#include <exception>
#include <utility>

#include "explore/file_stamp.hpp"

namespace surefoot::app::explore {

void Loader::start(const Source& source, bool reload) {
  loading_ = std::async(std::launch::async, [source, reload]() -> LoadResult {
    try {
      return {std::make_shared<const Stage>(load_stage(source)), "", reload};
    } catch (const std::exception& error) {
      return {nullptr, error.what(), reload};
    }
  });
}

std::optional<LoadResult> Loader::poll(double seconds) {
  constexpr double seconds_between_checks = 0.2;
  if (loading_.valid()) {
    if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    LoadResult loaded = loading_.get();
    if (loaded.stage) {
      watched_ = loaded.stage->source;
      tried_stamp_ = loaded.stage->stamp;
    }
    return loaded;
  }
  since_check_ += seconds;
  if (wanted_) {
    start(*std::exchange(wanted_, std::nullopt), false);
  } else if (since_check_ >= seconds_between_checks) {
    since_check_ = 0;
    // An exporter takes a while to write, so reload only once two checks see the same stamp.
    const std::string stamp = file_stamp(watched_.file);
    if (std::exchange(seen_stamp_, stamp) == stamp && std::exchange(tried_stamp_, stamp) != stamp) {
      start(watched_, true);
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::app::explore
