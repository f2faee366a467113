#include <surefoot/log.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "base/checksum.hpp"

namespace surefoot {
namespace {

// Messages are told apart by their text, as the same one may stand at several addresses.
class PrintedMessages {
 public:
  // False if it has been printed, or there is no room to remember it.
  bool add(const char* message) {
    const std::uint64_t hash =
        detail::checksum(std::as_bytes(std::span(message, std::strlen(message))));
    const std::span<const std::uint64_t> known(hashes_.data(), count_);
    if (is_full() || std::find(known.begin(), known.end(), hash) != known.end()) return false;
    hashes_[count_++] = hash;
    return true;
  }
  bool is_full() const { return count_ == hashes_.size(); }

 private:
  std::array<std::uint64_t, 512> hashes_ = {};  // Well above the number of the library's messages.
  std::size_t count_ = 0;
};

// All are constant-initialized, so that the constructors of a game's globals can log.
std::mutex log_mutex;
constinit PrintedMessages printed;
constinit LogCallback game_callback;
constinit bool has_game_callback = false;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constinit int mutes = 0;  // There is one thread, and Clang 14 may refuse to link more.
#else
constinit thread_local int mutes = 0;
#endif

LogCallback current_callback() {
  const std::lock_guard lock(log_mutex);
  return has_game_callback ? game_callback : LogCallback(&log_to_stderr);
}

}  // namespace

void set_log_callback(const LogCallback& callback) {
  const std::lock_guard lock(log_mutex);
  game_callback = callback;
  has_game_callback = true;
}

void log_to_stderr(const Error& error) {
  const std::lock_guard lock(log_mutex);
  if (!printed.add(error.message)) return;
  std::fprintf(stderr, "surefoot: %s\n", error.message);
  if (printed.is_full()) std::fprintf(stderr, "surefoot: %s\n", "no more messages are printed");
}

MutedLog::MutedLog() { ++mutes; }
MutedLog::~MutedLog() { --mutes; }

Error detail::log_once(Error error) {
  if (!error || error.is_logged || error.code == ErrorCode::blocked || mutes > 0) return error;
  error.is_logged = true;
  const MutedLog muted;  // A callback that itself makes an error must not call itself for ever.
  if (const LogCallback callback = current_callback()) callback(error);
  return error;
}

}  // namespace surefoot
