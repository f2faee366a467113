#include "common/json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "input/json_events.hpp"
#include "input/refusal.hpp"

namespace surefoot::app {
namespace {

using nlohmann::json;

// A first pass, for what the parser would let through or report without a place.
class SyntaxCheck final : public loaders::JsonEvents {
 public:
  bool key(string_t& name) override {
    open_.back().key = name;
    if (!open_.back().keys.insert(name).second) fail("this key is given twice");
    return true;
  }

 private:
  struct Container {
    std::set<std::string> keys;
    std::string key;
    std::size_t index = 0;
  };

  bool next() {
    if (!open_.empty()) ++open_.back().index;
    return true;
  }

  void count() {
    if (++values_ > JsonFile::max_values) {
      fail(fmt::format("more values than the limit of {}", with_commas(JsonFile::max_values)));
    }
  }

  bool take(json) override {
    count();
    return next();
  }

  bool enter(bool) override {
    count();
    if (open_.size() == JsonFile::max_depth) {
      fail(fmt::format("nested more than {} deep", JsonFile::max_depth));
    }
    open_.emplace_back();
    return true;
  }

  bool leave() override {
    open_.pop_back();
    return next();
  }

  [[nodiscard]] std::string place() const {
    std::string path;
    for (const Container& in : open_) {
      path += in.keys.empty() ? fmt::format("[{}]", in.index) : fmt::format(".{:.60}", in.key);
    }
    return path.starts_with('.') ? path.substr(1) : path;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    loaders::refuse("{}: {}", place(), cause);
  }

  std::size_t values_ = 0;
  std::vector<Container> open_;
};

// Searched for only when there is an error, so that values need not carry their paths.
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
  const std::string_view nearest = nearest_word(typed, words);
  if (nearest.empty()) return "expected " + either_of(words);
  return fmt::format("did you mean \"{}\"?", nearest);
}

}  // namespace

JsonFile::JsonFile(const std::filesystem::path& file) : name_(file.string()) {
  const std::string text = read_text(file, max_megabytes);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    throw InputError(name_ + ": the file is empty");
  }
  try {
    SyntaxCheck().read(text);
  } catch (const loaders::Refusal& refusal) {
    throw InputError(loaders::error_in(file, refusal.what()).message);
  }
  root_ = loaders::build_json(text);
}

JsonFile::~JsonFile() = default;

void JsonValue::fail(std::string_view cause) const {
  std::string place = path_to(*value_, *file_->root().value_).value_or("");
  if (place.starts_with('.')) place.erase(0, 1);
  throw InputError(
      fmt::format("{}: {}: {}", file_->name(), place.empty() ? "top level" : place, cause));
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
  return JsonValue(*file_, *member);
}

JsonValue JsonValue::at(std::string_view key) const {
  const std::optional<JsonValue> member = find(key);
  if (!member) fail(fmt::format("\"{}\" is missing", key));
  return *member;
}

std::vector<JsonValue> JsonValue::list(std::size_t most) const {
  if (!value_->is_array()) expected("a list");
  if (value_->size() > most) expected(fmt::format("a list of at most {}", with_commas(most)));
  std::vector<JsonValue> elements;
  elements.reserve(value_->size());
  for (const json& element : *value_) elements.emplace_back(*file_, element);
  return elements;
}

std::vector<JsonValue> JsonValue::tuple(std::size_t count) const {
  if (!value_->is_array() || value_->size() != count) {
    expected(fmt::format("a list of {} numbers", count));
  }
  return list();
}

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

std::uint32_t JsonValue::whole(std::uint32_t low, std::uint32_t high) const {
  const double value = number(-unlimited, unlimited);
  if (value < low || value > high || value != std::floor(value)) {
    expected(fmt::format("a whole number from {} to {}", low, high));
  }
  return static_cast<std::uint32_t>(value);
}

}  // namespace surefoot::app
