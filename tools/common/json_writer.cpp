#include "common/json_writer.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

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

JsonObject::JsonObject() : json_(std::make_unique<Json>(Json::object())) {}
JsonObject::~JsonObject() = default;
JsonObject::JsonObject(JsonObject&& other) noexcept = default;
JsonObject& JsonObject::operator=(JsonObject&& other) noexcept = default;

void JsonObject::set(const std::string& key, double number) { (*json_)[key] = number; }

void JsonObject::set(const std::string& key, std::string_view text) { (*json_)[key] = text; }

void JsonObject::set(const std::string& key, Vec3 point) { (*json_)[key] = point; }

void JsonObject::set(const std::string& key, std::span<const std::string> texts) {
  Json& list = (*json_)[key] = Json::array();
  for (const std::string& text : texts) list.push_back(text);
}

void JsonObject::set(const std::string& key, std::span<const JsonObject> objects) {
  Json& list = (*json_)[key] = Json::array();
  for (const JsonObject& object : objects) list.push_back(*object.json_);
}

void JsonObject::set(const std::string& key, const JsonObject& object) {
  (*json_)[key] = *object.json_;
}

void JsonObject::set_whole(const std::string& key, std::uint64_t number) { (*json_)[key] = number; }

void JsonObject::set_flag(const std::string& key, bool yes) { (*json_)[key] = yes; }

std::string JsonObject::text() const { return dump(*json_, 2) + "\n"; }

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
