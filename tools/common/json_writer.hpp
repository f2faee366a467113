// Writes JSON reports. It hides nlohmann-json, which is slow to compile.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>
#include <surefoot/math.hpp>

namespace surefoot::app {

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
  std::unique_ptr<nlohmann::ordered_json> json_;
};

/// A text as JSON writes it: in quotes, and escaped as `JsonObject::text` does.
std::string json_string(std::string_view text);

/// Whether JSON can hold these bytes as they are.
bool is_utf8(std::string_view text);

}  // namespace surefoot::app
