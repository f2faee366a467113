// Parses JSON and validates its values. Every failure is an `InputError` with the place and cause.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>
#include <surefoot/math.hpp>

namespace surefoot::io {

class JsonDocument;

// One value of a `JsonDocument`, which must outlive it. Each getter fails on a wrong type or range.
class JsonValue {
 public:
  using Words = std::vector<std::string_view>;

  JsonValue(const JsonDocument& document, nlohmann::json& value)
      : document_(&document), value_(&value) {}

  // Throws "FILE: shapes[2].box.min: CAUSE".
  [[noreturn]] void fail(std::string_view cause) const;
  // The same, with the cause "expected WHAT, found ...".
  [[noreturn]] void expected(std::string_view what) const;

  // Requires an object with no other keys than these.
  void allow_keys(const Words& keys) const;
  // An object's member, unless it is missing or null.
  [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
  // A required member.
  [[nodiscard]] JsonValue at(std::string_view key) const;

  // The elements of an array of at most `most`.
  [[nodiscard]] std::vector<JsonValue> list(std::size_t most = SIZE_MAX) const;
  // The same for an object's member, which is empty if it is missing or null.
  [[nodiscard]] std::vector<JsonValue> list_in(std::string_view key,
                                               std::size_t most = SIZE_MAX) const;
  // The elements of an array of exactly `count` numbers.
  [[nodiscard]] std::vector<JsonValue> tuple(std::size_t count) const;

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] std::string text() const;
  // The index of this string in `words`.
  [[nodiscard]] std::size_t choice(const Words& words) const;
  [[nodiscard]] bool boolean() const;
  // All limits are inclusive.
  [[nodiscard]] double number(double low = -max_coordinate, double high = max_coordinate) const;
  [[nodiscard]] double positive(double high = max_coordinate) const;
  // An integer, however it is written: 4, 4.0 or 0.4e1.
  [[nodiscard]] bool is_whole(std::uint32_t low, std::uint32_t high) const;
  [[nodiscard]] std::uint32_t whole(std::uint32_t low, std::uint32_t high) const;
  // An index into the array `list`, which has `size` entries.
  [[nodiscard]] std::uint32_t index(std::string_view list, std::size_t size) const;

  // An array of `D` coordinates.
  template <int D>
  [[nodiscard]] Vec<D> vec() const {
    const std::vector<JsonValue> parts = tuple(D);
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = parts[axis].number();
    return v;
  }

  // For editing the document.
  [[nodiscard]] nlohmann::json& raw() const { return *value_; }

 private:
  const JsonDocument* document_;
  nlohmann::json* value_;
};

struct JsonLimits {
  std::size_t max_depth = 0;
  std::size_t max_values = 0;
  // If false, the last of the members that share a key counts.
  bool unique_keys = false;
};

// Parsed JSON. Comments are allowed.
class JsonDocument {
 public:
  // Every error message starts with `name`, unless that is empty.
  JsonDocument(std::string_view text, const JsonLimits& limits, std::string name = {});
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  [[nodiscard]] JsonValue root() const { return {*this, *root_}; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[noreturn]] void fail(std::string_view message) const;

 private:
  std::string name_;
  std::shared_ptr<nlohmann::json> root_;
};

// Empties an array or object. Call this before destroying a large one: nlohmann's destructor
// allocates, and so terminates the program when memory has run out.
void clear_without_allocating(nlohmann::json& value) noexcept;

// For a SAX parser's `parse_error`: fails with the line, the column and a short cause.
[[noreturn]] void fail_json_syntax(std::string_view text, std::size_t bytes_read,
                                   std::string_view message);

}  // namespace surefoot::io
