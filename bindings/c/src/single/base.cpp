// Errors, versions, threads and filters.
#include <string>

#include "calls.hpp"

namespace surefoot::capi {
namespace {

// It has no destructor, since MinGW runs those of thread-local objects after freeing their memory.
struct LastError {
  const char* message = "";
  std::int64_t index = -1;
};

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
LastError last;  // Single-threaded, and Clang 14 may fail to link thread_local.
#else
thread_local LastError last;
#endif

static_assert(SFT_INVALID_ARGUMENT == int(ErrorCode::invalid_argument) &&
              SFT_MISSING_SHAPE == int(ErrorCode::missing_shape));

}  // namespace

#if SFT_HAS_LOADERS
sft_status bad_file(std::string_view message) {
  thread_local std::string kept;  // The core's own messages are static.
  kept = message;
  last = {kept.c_str(), -1};
  return SFT_BAD_FILE;
}
#endif

sft_status fail(const Error& error) {
  detail::log_once(error);
  last.message = error.message;
  last.index = error.index == Error::no_index ? -1 : std::int64_t{error.index};
  return static_cast<sft_status>(error.code);
}

sft_status null_argument() {
  return fail({ErrorCode::invalid_argument, "a pointer that is needed is null"});
}

Filter filter_of(const sft_filter* filter) {
  if (filter == nullptr) return {};
  Filter made = {
      .mask = filter->mask, .ignore = from_c_id(filter->ignore), .triggers = filter->triggers};
  if (filter->accept == nullptr) return made;
  made.accept = [filter](BodyId body, std::uint64_t user_data) {
    return filter->accept(filter->context, to_c_id(body), user_data);
  };
  return made;
}

}  // namespace surefoot::capi

const char* sft_error_message() { return surefoot::capi::last.message; }
int64_t sft_error_index() { return surefoot::capi::last.index; }

void sft_set_log_callback(sft_log_callback callback, void* context) {
  if (callback == nullptr) return surefoot::set_log_callback({});
  surefoot::set_log_callback([callback, context](const surefoot::Error& error) {
    callback(context, static_cast<sft_status>(error.code), error.message);
  });
}

void sft_log_to_stderr(void*, sft_status status, const char* message) {
  if (message != nullptr)
    surefoot::log_to_stderr({static_cast<surefoot::ErrorCode>(status), message});
}

const char* sft_version() { return SFT_VERSION; }
uint32_t sft_simulation_version() { return surefoot::simulation_version; }

sft2_rotation sft2_rotation_by(double degrees) {
  const auto [cos, sin] = surefoot::rotation(degrees);
  return {cos, sin};
}

sft3_rotation sft3_rotation_by(sft3_vec axis, double degrees) {
  return surefoot::rotation(axis, degrees);
}

sft_pool* sft_pool_create(uint32_t threads) { return new sft_pool(threads); }
void sft_pool_destroy(sft_pool* pool) { delete pool; }

sft_filter sft_default_filter() {
  return {0, surefoot::Filter{}.mask, false, nullptr, nullptr, {}};
}
