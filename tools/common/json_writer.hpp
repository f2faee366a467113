// Writes JSON with nlohmann-json. `JsonObject` spares reports that library's slow header.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>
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

using Json = nlohmann::ordered_json;

/// An object whose keys stay in the order in which they were set.
class JsonObject {
 public:
  JsonObject();
  ~JsonObject();
  JsonObject(JsonObject&& other) noexcept;
  JsonObject& operator=(JsonObject&& other) noexcept;

  void set(const std::string& key, double number);
  void set(const std::string& key, std::string_view text);
  void set(const std::string& key, Vec3 point);
  void set(const std::string& key, std::span<const std::string> texts);
  void set(const std::string& key, std::span<const JsonObject> objects);
  void set(const std::string& key, const JsonObject& object);
  void set_whole(const std::string& key, std::uint64_t number);
  void set_flag(const std::string& key, bool yes);

  /// Indented, in ASCII, with a newline at the end. Broken UTF-8 becomes U+FFFD.
  [[nodiscard]] std::string text() const;

 private:
  std::unique_ptr<Json> json_;
};

/// For files that people edit. An array of objects has one object on each line, and an object that
/// holds such an array has one member on each line. Everything else stays on one line. Numbers read
/// back exactly.
std::string compact_text(const Json& json, std::size_t depth = 0);

}  // namespace surefoot::app
