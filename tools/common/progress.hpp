// A progress bar for long work.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace surefoot::app {

/// Whether standard output is a terminal, where a bar would get mixed up with the results.
bool printing_to_terminal();

/// Draws on standard error, if that is a terminal and the work takes a while. The destructor erases
/// it.
class Progress {
 public:
  Progress(std::string label, std::uint64_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Says how much of the total is done. Call it as often as you like.
  void update(std::uint64_t done);

 private:
  std::string label_;
  std::uint64_t total_;
  bool on_terminal_;
  std::size_t drawn_width_ = 0;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace surefoot::app
