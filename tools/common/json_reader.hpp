// Strict reading of JSON files. Every failure is an `InputError` with the file, place and cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>
#include <surefoot/math.hpp>

namespace surefoot::app {

class JsonFile;

/// One value of a `JsonFile`, which must outlive it.
class JsonValue {
 public:
  using Words = std::vector<std::string_view>;

  JsonValue(const JsonFile& file, const nlohmann::json& value) : file_(&file), value_(&value) {}

  /// Throws "FILE: shapes[2].box.min: CAUSE".
  [[noreturn]] void fail(std::string_view cause) const;

  /// Requires an object with no other keys than these.
  void allow_keys(const Words& keys) const;
  /// An object's member, unless it is missing or null.
  [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
  /// An object's member that must be there.
  [[nodiscard]] JsonValue at(std::string_view key) const;

  /// A list's elements, of which there may be `most`.
  [[nodiscard]] std::vector<JsonValue> list(std::size_t most = SIZE_MAX) const;
  /// The elements of a list that has exactly `count`.
  [[nodiscard]] std::vector<JsonValue> tuple(std::size_t count) const;

  [[nodiscard]] bool is_text() const;
  [[nodiscard]] std::string text() const;
  /// Which of these words it is.
  [[nodiscard]] std::size_t choice(const Words& words) const;
  [[nodiscard]] bool boolean() const;
  /// A number within inclusive limits.
  [[nodiscard]] double number(double low = -max_coordinate, double high = max_coordinate) const;
  /// A number above zero.
  [[nodiscard]] double positive(double high = max_coordinate) const;
  /// A whole number within inclusive limits.
  [[nodiscard]] std::uint32_t whole(std::uint32_t low, std::uint32_t high) const;

  /// A list of `D` coordinates.
  template <int D>
  [[nodiscard]] Vec<D> vec() const {
    const std::vector<JsonValue> parts = tuple(D);
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = parts[axis].number();
    return v;
  }

 private:
  [[noreturn]] void expected(std::string_view what) const;

  const JsonFile* file_;
  const nlohmann::json* value_;
};

/// A parsed file. Comments are allowed; a key that an object has twice is not.
class JsonFile {
 public:
  static constexpr std::size_t max_megabytes = 256;
  static constexpr std::size_t max_depth = 32;
  static constexpr std::size_t max_values = 16'000'000;

  explicit JsonFile(const std::filesystem::path& file);
  ~JsonFile();
  JsonFile(const JsonFile&) = delete;
  JsonFile& operator=(const JsonFile&) = delete;

  [[nodiscard]] JsonValue root() const { return {*this, *root_}; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::shared_ptr<nlohmann::json> root_;
};

}  // namespace surefoot::app
