#include "common/json_writer.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace surefoot::app {
namespace {

std::string dump(const Json& json, int indent = -1) {
  constexpr bool ascii = true;
  return json.dump(indent, ' ', ascii, Json::error_handler_t::replace);
}

bool is_object_list(const Json& json) {
  return json.is_array() && !json.empty() && json.front().is_object();
}

}  // namespace

std::string report_text(const Json& json) { return dump(json, 2) + "\n"; }

std::string compact_text(const Json& json, std::size_t depth) {
  if (!json.is_structured()) return dump(json);
  const bool on_lines =
      is_object_list(json) || std::any_of(json.begin(), json.end(), is_object_list);
  const std::string outer = on_lines ? fmt::format("\n{:{}}", "", 2 * depth) : "";
  const std::string inner = on_lines ? outer + "  " : "";
  std::string items;
  for (const auto& item : json.items()) {
    if (!items.empty()) items += on_lines ? "," : ", ";
    items += inner;
    if (json.is_object()) items += dump(item.key()) + ": ";
    items += compact_text(item.value(), depth + 1);
  }
  return json.is_object() ? fmt::format("{{{}{}}}", items, outer)
                          : fmt::format("[{}{}]", items, outer);
}

}  // namespace surefoot::app
