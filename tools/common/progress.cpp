#include "common/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/core.h>

namespace surefoot::app {
namespace {

constexpr std::chrono::milliseconds first_draw_after{300};
constexpr std::chrono::milliseconds redraw_after{100};
constexpr std::uint64_t bar_width = 30;

}  // namespace

bool printing_to_terminal() { return isatty(STDOUT_FILENO) != 0; }

Progress::Progress(std::string label, std::uint64_t total)
    : label_(std::move(label)),
      total_(std::max<std::uint64_t>(total, 1)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_draw_(std::chrono::steady_clock::now() + first_draw_after) {}

Progress::~Progress() {
  if (drawn_width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(drawn_width_), "");
}

void Progress::update(std::uint64_t done) {
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_after;
  const std::string line =
      fmt::format("\r{} [{:<{}}] {:3}%", label_, std::string(done * bar_width / total_, '#'),
                  bar_width, done * 100 / total_);
  std::fputs(line.c_str(), stderr);
  drawn_width_ = line.size();
}

}  // namespace surefoot::app
