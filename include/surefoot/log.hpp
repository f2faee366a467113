/// Where errors are reported besides a call's result, so that one that is ignored is still seen.
#pragma once

#include <surefoot/callback.hpp>
#include <surefoot/result.hpp>

namespace surefoot {

/// Is given every error but `blocked`, once, before the call that failed returns. It runs on the
/// thread that found the error, so it may run on several at once, and must not use the world.
using LogCallback = Callback<void(const Error& error)>;

/// Replaces the callback for the whole program. With `{}`, nothing is logged. A call that is under
/// way on another thread may still reach the old one.
void set_log_callback(const LogCallback& callback);

/// The default callback. It prints each distinct message to standard error once, up to 512 of them.
void log_to_stderr(const Error& error);

/// While one lives, its thread logs nothing: for a call that is tried in order to see if it fails.
class MutedLog {
 public:
  MutedLog();
  ~MutedLog();
  MutedLog(const MutedLog&) = delete;
  MutedLog& operator=(const MutedLog&) = delete;
};

}  // namespace surefoot
