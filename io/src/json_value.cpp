#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "io/json.hpp"
#include "io/suggestion.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

using nlohmann::json;

// The path is searched for only when there is an error, so that values need not store their paths.
std::optional<std::string> path_to(const json& target, const json& from) {
  if (&from == &target) return "";
  if (!from.is_structured()) return std::nullopt;
  for (const auto& item : from.items()) {
    if (const auto rest = path_to(target, item.value())) {
      return from.is_object() ? fmt::format(".{}{}", item.key(), *rest)
                              : fmt::format("[{}]{}", item.key(), *rest);
    }
  }
  return std::nullopt;
}

std::string describe(const json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return fmt::format("a list of {}", value.size());
  if (value.is_string()) return "the text " + in_quotes(value.get_ref<const std::string&>());
  return value.dump();
}

std::string hint(std::string_view typed, const JsonValue::Words& words) {
  Suggestion suggestion(typed);
  for (const std::string_view word : words) suggestion.consider(word);
  return suggestion.hint_or("expected " + either_of(words));
}

}  // namespace

void JsonValue::fail(std::string_view cause) const {
  std::string place = path_to(*value_, document_->root().raw()).value_or("");
  if (place.starts_with('.')) place.erase(0, 1);
  document_->fail(fmt::format("{}: {}", place.empty() ? "top level" : place, cause));
}

void JsonValue::expected(std::string_view what) const {
  fail(fmt::format("expected {}, found {}", what, describe(*value_)));
}

void JsonValue::allow_keys(const Words& keys) const {
  if (!value_->is_object()) expected("an object");
  for (const auto& item : value_->items()) {
    if (std::find(keys.begin(), keys.end(), item.key()) == keys.end()) {
      fail(fmt::format("unknown key {}; {}", in_quotes(item.key()), hint(item.key(), keys)));
    }
  }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  if (!value_->is_object()) expected("an object");
  const auto member = value_->find(std::string(key));
  if (member == value_->end() || member->is_null()) return std::nullopt;
  return JsonValue(*document_, *member);
}

JsonValue JsonValue::at(std::string_view key) const {
  const std::optional<JsonValue> member = find(key);
  if (!member) fail(fmt::format("\"{}\" is missing", key));
  return *member;
}

std::vector<JsonValue> JsonValue::list(std::size_t most) const {
  if (!value_->is_array()) expected("a list");
  if (value_->size() > most) expected(fmt::format("a list of at most {}", most));
  std::vector<JsonValue> elements;
  elements.reserve(value_->size());
  for (json& element : *value_) elements.emplace_back(*document_, element);
  return elements;
}

std::vector<JsonValue> JsonValue::list_in(std::string_view key, std::size_t most) const {
  const std::optional<JsonValue> member = find(key);
  return member ? member->list(most) : std::vector<JsonValue>();
}

std::vector<JsonValue> JsonValue::tuple(std::size_t count) const {
  if (!value_->is_array() || value_->size() != count) {
    expected(fmt::format("a list of {} numbers", count));
  }
  return list();
}

bool JsonValue::is_null() const { return value_->is_null(); }

bool JsonValue::is_text() const { return value_->is_string(); }

std::string JsonValue::text() const {
  if (!is_text()) expected("text in quotes");
  return value_->get<std::string>();
}

std::size_t JsonValue::choice(const Words& words) const {
  const std::string word = text();
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) {
    fail(fmt::format("unknown value {}; {}", in_quotes(word), hint(word, words)));
  }
  return static_cast<std::size_t>(found - words.begin());
}

bool JsonValue::boolean() const {
  if (!value_->is_boolean()) expected("true or false");
  return value_->get<bool>();
}

double JsonValue::number(double low, double high) const {
  if (!value_->is_number()) expected("a number");
  const auto value = value_->get<double>();
  if (value < low || value > high) expected(fmt::format("a number from {:g} to {:g}", low, high));
  return value;
}

double JsonValue::positive(double high) const {
  const double value = number(-unlimited, unlimited);
  if (value <= 0 || value > high) expected(fmt::format("a number above 0, at most {:g}", high));
  return value;
}

bool JsonValue::is_whole(std::uint32_t low, std::uint32_t high) const {
  if (!value_->is_number()) return false;
  const auto value = value_->get<double>();
  return value >= low && value <= high && value == std::floor(value);
}

std::uint32_t JsonValue::whole(std::uint32_t low, std::uint32_t high) const {
  if (!is_whole(low, high)) expected(fmt::format("a whole number from {} to {}", low, high));
  return value_->get<std::uint32_t>();
}

std::uint32_t JsonValue::index(std::string_view list, std::size_t size) const {
  if (size == 0 || !is_whole(0, static_cast<std::uint32_t>(size - 1))) {
    expected(fmt::format("an index into \"{}\", which has {} entries", list, size));
  }
  return value_->get<std::uint32_t>();
}

}  // namespace surefoot::io
