// Reads the small values that recur in an LDtk file.
#pragma once

#include <charconv>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders::ldtk {

inline constexpr std::uint32_t max_tile_pixels = 100'000;
// The farthest position, and the longest side of a level or an image.
inline constexpr std::uint32_t max_pixels = 1'000'000'000;

// For a member that is missing or null, these give an empty text and `otherwise`.
inline std::string name_in(const JsonValue& object, std::string_view key) {
  const std::optional<JsonValue> member = object.find(key);
  std::string name = member ? member->text() : "";
  if (name.size() > max_name_bytes) {
    member->fail(fmt::format("the name is longer than the limit of {} bytes", max_name_bytes));
  }
  return name;
}

inline double number_in(const JsonValue& object, std::string_view key, double otherwise = 0,
                        double low = -1.0 * max_pixels, double high = max_pixels) {
  const std::optional<JsonValue> member = object.find(key);
  return member ? member->number(low, high) : otherwise;
}

inline Vec2 pair_in(const JsonValue& object, std::string_view x, std::string_view y,
                    Vec2 otherwise = {}) {
  return {number_in(object, x, otherwise.x), number_in(object, y, otherwise.y)};
}

// A list of two numbers.
inline Vec2 pair_of(const JsonValue& list) {
  const std::vector<JsonValue> parts = list.tuple(2);
  const double most = max_pixels;
  return {parts[0].number(-most, most), parts[1].number(-most, most)};
}

// A list of a corner and a size.
inline Box2 rectangle_of(const JsonValue& list) {
  const std::vector<JsonValue> parts = list.tuple(4);
  const auto part = [&](std::size_t i) { return parts[i].number(-1.0 * max_pixels, max_pixels); };
  return {{part(0), part(1)}, {part(0) + part(2), part(1) + part(3)}};
}

inline std::uint32_t uid_of(const JsonValue& number) { return number.whole(0, UINT32_MAX); }

// From "#rrggbb" to 0xAARRGGBB.
inline std::uint32_t color_of(const JsonValue& value) {
  const std::string text = value.text();
  const char* const end = text.data() + text.size();
  std::uint32_t color = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(text.data() + 1, end, color, 16).ptr != end) {
    value.expected("a colour such as \"#40c0ff\"");
  }
  return 0xff000000 | color;
}

// Runs `work`, whose errors do not name a place, and gives them that of `value`.
template <class Work>
decltype(auto) at_place_of(const JsonValue& value, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    value.fail(error.what());
  }
}

inline void spend(Budget& budget, std::uint64_t amount, const JsonValue& place) {
  at_place_of(place, [&] { budget.spend(amount); });
}

}  // namespace surefoot::loaders::ldtk
