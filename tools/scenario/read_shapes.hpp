// The shapes of a scenario file.
#pragma once

#include <utility>

#include "common/json_reader.hpp"
#include "scenario/scenario.hpp"

namespace surefoot::app {

/// Reads an element of `shapes`. `rate` is in ticks a second.
template <int D>
ScenarioBody<D> read_body(const JsonValue& json, double rate);

/// Reads the `seconds` of an input or a leg as ticks, and adds them to its list's `total`.
std::uint64_t read_ticks(const JsonValue& json, double rate, std::uint64_t& total);

/// Returns the result's value, or fails with its error at the place of `json`.
template <class T, class E>
T accepted(Result<T, E> made, const JsonValue& json) {
  if (!made) json.fail(made.error().message);
  return std::move(made).value();
}

}  // namespace surefoot::app
