#include "input/json_rules.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "input/json.hpp"
#include "input/refusal.hpp"

namespace surefoot::loaders::rules {
namespace {

using nlohmann::json;

[[noreturn]] void mismatch(const json& value, const Place& place, std::string_view wanted) {
  const std::string found = value.is_array()    ? fmt::format("a list of {}", value.size())
                            : value.is_object() ? "an object"
                            : value.is_string() ? excerpt(value.get_ref<const std::string&>())
                                                : value.dump();
  refuse("{}: expected {}, found {}", place.path(), wanted, found);
}

// Leaves the value stored as an integer if it is one within the range.
bool make_whole(json& value, std::int64_t least, std::int64_t most) {
  if (!value.is_number()) return false;
  const auto number = value.get<double>();
  if (number < static_cast<double>(least) || number > static_cast<double>(most)) return false;
  if (number != std::floor(number)) return false;
  value = static_cast<std::int64_t>(number);
  return true;
}

}  // namespace

std::string Place::path() const {
  if (parent == nullptr) return "the document";
  const std::string above = parent->parent == nullptr ? "" : parent->path();
  if (key.empty()) return fmt::format("{}[{}]", above, index);
  return fmt::format("{}{}{}", above, above.empty() ? "" : ".", key);
}

Rule object(std::vector<Member> members) {
  return [members = std::move(members)](json& value, const Place& place) {
    if (!value.is_object()) mismatch(value, place, "an object");
    for (const Member& member : members) {
      const auto found = value.find(member.key);
      if (found != value.end() && !found->is_null()) {
        member.rule(*found, {&place, member.key});
      } else if (member.required) {
        refuse("{}: \"{}\" is missing", place.path(), member.key);
      }
    }
    for (auto item = value.begin(); item != value.end();) {
      const auto names_it = [&](const Member& member) { return member.key == item.key(); };
      const bool kept = !item->is_null() && std::any_of(members.begin(), members.end(), names_it);
      if (!kept) dismantle(*item);
      item = kept ? std::next(item) : value.erase(item);
    }
  };
}

Rule list(Rule element, std::size_t limit) {
  return [element = std::move(element), limit](json& value, const Place& place) {
    if (!value.is_array()) mismatch(value, place, "a list");
    if (value.size() > limit) refuse("{}: more entries than the limit of {}", place.path(), limit);
    for (std::size_t i = 0; i < value.size(); ++i) element(value[i], {&place, {}, i});
  };
}

Rule text() {
  return [](json& value, const Place& place) {
    if (!value.is_string()) mismatch(value, place, "text");
  };
}

Rule boolean() {
  return [](json& value, const Place& place) {
    if (!value.is_boolean()) mismatch(value, place, "true or false");
  };
}

Rule numbers(std::size_t count) {
  return [count](json& value, const Place& place) {
    if (!value.is_array() || value.size() != count) {
      mismatch(value, place, fmt::format("a list of {} numbers", count));
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (!value[i].is_number()) mismatch(value[i], {&place, {}, i}, "a number");
    }
  };
}

Rule whole(std::int64_t least, std::int64_t most, std::int64_t step) {
  return [=](json& value, const Place& place) {
    if (make_whole(value, least, most) && value.get<std::int64_t>() % step == 0) return;
    const std::string kind = step == 1 ? "a whole number" : fmt::format("a multiple of {}", step);
    mismatch(value, place, fmt::format("{} from {} to {}", kind, least, most));
  };
}

Rule index_into(std::string name, std::size_t size) {
  return [name = std::move(name), size](json& value, const Place& place) {
    if (make_whole(value, 0, static_cast<std::int64_t>(size) - 1)) return;
    mismatch(value, place, fmt::format("an index into \"{}\", which has {} entries", name, size));
  };
}

Rule one_of(std::vector<std::string> words) {
  return [words = std::move(words)](json& value, const Place& place) {
    const auto* given = value.get_ptr<const std::string*>();
    if (given != nullptr && std::find(words.begin(), words.end(), *given) != words.end()) return;
    std::string choices;
    for (const std::string& word : words) choices += (choices.empty() ? "" : ", ") + word;
    mismatch(value, place, "one of " + choices);
  };
}

}  // namespace surefoot::loaders::rules
