#include "common/json_writer.hpp"

#include <nlohmann/json.hpp>

namespace surefoot::app {

using Json = nlohmann::ordered_json;

JsonObject::JsonObject() : json_(std::make_unique<Json>(Json::object())) {}
JsonObject::~JsonObject() = default;
JsonObject::JsonObject(JsonObject&& other) noexcept = default;
JsonObject& JsonObject::operator=(JsonObject&& other) noexcept = default;

void JsonObject::set(const std::string& key, double number) { (*json_)[key] = number; }

void JsonObject::set(const std::string& key, std::string_view text) { (*json_)[key] = text; }

void JsonObject::set(const std::string& key, Vec3 point) {
  (*json_)[key] = {point.x, point.y, point.z};
}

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

std::string JsonObject::text() const {
  constexpr bool ascii = true;
  return json_->dump(2, ' ', ascii, Json::error_handler_t::replace) + "\n";
}

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

bool is_utf8(std::string_view text) {
  return json_string(text) == Json(text).dump(-1, ' ', true, Json::error_handler_t::ignore);
}

}  // namespace surefoot::app
