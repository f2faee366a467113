// Reads a character's settings or input from the members of a JSON object.
#pragma once

#include "common/json_reader.hpp"
#include "scenario/field_lists.hpp"

namespace surefoot::app {

/// Fields without a key keep their values. The object may also have `other_keys`, and no more.
template <class Fields>
void read_fields(const JsonValue& json, Fields& fields, const JsonValue::Words& other_keys = {});

inline double read_number(const JsonValue& json, const Field& field) {
  return field.excludes_low ? json.positive(field.high) : json.number(field.low, field.high);
}

template <class T>
void read_field(const JsonValue& json, const Field& field, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = json.boolean();
  } else if constexpr (std::is_same_v<T, double>) {
    value = read_number(json, field);
  } else if constexpr (std::is_same_v<T, std::uint32_t>) {
    value = json.whole(static_cast<T>(field.low), static_cast<T>(field.high));
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(json.choice(field.words));
  } else if constexpr (std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3>) {
    int axis = 0;
    for (const JsonValue& part : json.tuple(std::is_same_v<T, Vec2> ? 2 : 3)) {
      value[axis++] = read_number(part, field);
    }
  } else {
    read_fields(json, value);
  }
}

template <class Fields>
void read_fields(const JsonValue& json, Fields& fields, const JsonValue::Words& other_keys) {
  JsonValue::Words keys;
  for_each_field([&](const Field& field, auto&) { keys.push_back(field.key); }, fields);
  keys.insert(keys.end(), other_keys.begin(), other_keys.end());
  json.allow_keys(keys);
  for_each_field(
      [&](const Field& field, auto& value) {
        if (const auto member = json.find(field.key)) read_field(*member, field, value);
      },
      fields);
}

}  // namespace surefoot::app
