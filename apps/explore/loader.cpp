#include "explore/loader.hpp"

#include <chrono>
#include <exception>
#include <utility>

#include "explore/file_stamp.hpp"

namespace surefoot::app::explore {

void Loader::start(const Source& source, bool reload) {
  loading_ = std::async(std::launch::async, [source, reload]() -> Arrival {
    try {
      return {std::make_shared<const Stage>(load_stage(source)), "", reload};
    } catch (const std::exception& error) {
      return {nullptr, error.what(), reload};
    }
  });
}

std::optional<Arrival> Loader::poll(double seconds) {
  constexpr double seconds_between_looks = 0.2;
  if (loading_.valid()) {
    if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    Arrival arrival = loading_.get();
    if (arrival.stage) {
      watched_ = arrival.stage->source;
      tried_stamp_ = arrival.stage->stamp;
    }
    return arrival;
  }
  since_look_ += seconds;
  if (wanted_) {
    start(*std::exchange(wanted_, std::nullopt), false);
  } else if (since_look_ >= seconds_between_looks) {
    since_look_ = 0;
    // An exporter takes a while to write, so the file must look the same twice.
    const std::string stamp = file_stamp(watched_.file);
    if (std::exchange(seen_stamp_, stamp) == stamp && std::exchange(tried_stamp_, stamp) != stamp) {
      start(watched_, true);
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::app::explore
