// Writes a character's settings or input as the members of a JSON object.
#pragma once

#include <algorithm>

#include "common/json_writer.hpp"
#include "scenario/field_lists.hpp"

namespace surefoot::app {

/// Adds the fields that differ from their defaults, and those whose keys are in `always`.
template <class Fields>
void write_fields(Json& object, const Fields& fields,
                  const std::vector<std::string_view>& always = {}) {
  const auto write = [&]<class T>(const Field& field, const T& value, const T& usual) {
    if constexpr (std::is_same_v<T, Feel>) {
      Json inner;
      write_fields(inner, value);
      if (!inner.empty()) object[std::string(field.key)] = std::move(inner);
    } else if (value != usual ||
               std::find(always.begin(), always.end(), field.key) != always.end()) {
      if constexpr (std::is_enum_v<T>) {
        object[std::string(field.key)] = field.words.at(static_cast<std::size_t>(value));
      } else {
        object[std::string(field.key)] = value;
      }
    }
  };
  const Fields usual;
  for_each_field(write, fields, usual);
}

}  // namespace surefoot::app
