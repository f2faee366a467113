// Writes JSON with nlohmann-json.
#pragma once

#include <string>

#include <nlohmann/json.hpp>
#include <surefoot/math.hpp>

namespace surefoot {

/// nlohmann-json calls this to store a vector as an array.
template <class Json, int D>
void to_json(Json& json, Vec<D> v) {
  json = Json::array();
  for (int axis = 0; axis < D; ++axis) json.push_back(v[axis]);
}

}  // namespace surefoot

namespace surefoot::app {

/// An object's keys stay in the order in which they were set.
using Json = nlohmann::ordered_json;

/// Indented, in ASCII, with a newline at the end. Broken UTF-8 becomes U+FFFD.
std::string report_text(const Json& json);

/// For files that people edit. An array of objects has one object on each line, and an object that
/// holds such an array has one member on each line. Everything else stays on one line. Numbers read
/// back exactly.
std::string compact_text(const Json& json, std::size_t depth = 0);

}  // namespace surefoot::app
