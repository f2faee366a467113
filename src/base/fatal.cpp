#include <atomic>
#include <cstdio>
#include <cstdlib>

#include <surefoot/runtime.hpp>

namespace surefoot {
namespace {

constinit std::atomic<void (*)(const char*)> game_handler = nullptr;

}  // namespace

void set_fatal_handler(void (*handler)(const char* message)) { game_handler = handler; }

void fatal(const char* message) {
  if (auto* handler = game_handler.load()) {
    handler(message);
  } else {
    std::fprintf(stderr, "surefoot: %s\n", message);
  }
  std::abort();
}

}  // namespace surefoot
