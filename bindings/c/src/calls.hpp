// Helpers for every call of the C API: errors, pointer checks and ids.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

#include <surefoot/surefoot.h>
#include <surefoot/surefoot.hpp>

struct sft_pool : surefoot::ThreadPool {
  using ThreadPool::ThreadPool;
};

namespace surefoot::capi {

// Each stores its message for `sft_error_message`, and returns the status.
sft_status bad_file(std::string_view message);
sft_status fail(const Error& error);
sft_status null_argument();

template <class Outcome>
sft_status status_of(const Outcome& outcome) {
  return outcome.error() ? fail(outcome.error()) : SFT_OK;
}

template <class... T>
bool non_null(const T*... pointers) {
  return ((pointers != nullptr) && ...);
}

template <class T>
bool list_is_valid(const T* first, std::size_t count) {
  return first != nullptr || count == 0;
}

// Reserved bytes must be zero. A later release may put a field there, which this one would ignore.
template <class Struct>
Error check_reserve(const Struct& value) {
  static constexpr decltype(value.reserved) zeros = {};
  if (std::memcmp(value.reserved, zeros, sizeof zeros) == 0) return {};
  return {ErrorCode::invalid_argument,
          "a struct's reserved bytes must be zero: it is uninitialized, or of a later release"};
}

// An enumerator's number in the C API. `all` lists the enumerators in the C order.
template <class Enum, std::size_t Count>
std::uint32_t number_of(Enum value, const Enum (&all)[Count]) {
  return static_cast<std::uint32_t>(std::find(all, all + Count, value) - all);
}

// Views an array of C structs as C++ structs that have the same members in the same order.
template <class T, class C>
std::span<T> as_list(C* first, std::size_t count) {
  static_assert(sizeof(T) == sizeof(C) && alignof(T) <= alignof(C));
  return {reinterpret_cast<T*>(first), count};
}

// For a list that may be left out.
template <class T>
std::span<const T> list_or_none(const T* first, std::size_t count) {
  return {first, first != nullptr ? count : 0};
}

// A C id has the bytes of a `BodyId`, so that lists of ids need no conversion.
inline sft_id to_c_id(BodyId body) {
  sft_id id = 0;
  std::memcpy(&id, &body, sizeof id);
  return id;
}

inline CharacterId from_c_id(sft_id id) {
  std::uint32_t halves[2];
  std::memcpy(halves, &id, sizeof id);
  return {{halves[0], halves[1]}};
}

// `id` may be null.
template <class Id>
sft_status return_id(const Result<Id>& added, sft_id* id) {
  if (id != nullptr) *id = added ? to_c_id(*added) : 0;
  return status_of(added);
}

template <class T, class To>
sft_status return_value(const Result<T>& result, To* to) {
  if (result) *to = *result;
  return status_of(result);
}

inline Executor executor_of(const sft_pool* pool) { return pool != nullptr ? *pool : Executor(); }

Filter filter_of(const sft_filter* filter);

}  // namespace surefoot::capi
