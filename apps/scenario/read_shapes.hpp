// The shapes of a scenario file.
#pragma once

#include <utility>

#include "common/json_reader.hpp"
#include "scenario/scenario.hpp"

namespace surefoot::app {

/// Reads an element of `shapes`.
template <int D>
ScenarioBody<D> read_body(const JsonValue& json);

/// What was made from `json`; a refusal is blamed on it.
template <class T, class E>
T accepted(Result<T, E> made, const JsonValue& json) {
  if (!made) json.fail(made.error().message);
  return std::move(made).value();
}

}  // namespace surefoot::app
