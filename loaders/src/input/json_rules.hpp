// Rules that a JSON document must meet. Applying one checks a value, names its path if it fails,
// and drops the members that no rule asks for, so that later code meets no surprise.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace surefoot::loaders::rules {

// Where a value is. It lives on the stack while its children are checked.
struct Place {
  const Place* parent = nullptr;
  std::string_view key = {};  // Empty for an element of a list.
  std::size_t index = 0;

  // Such as "meshes[2].primitives[0].mode".
  std::string path() const;
};

using Rule = std::function<void(nlohmann::json& value, const Place& place)>;

// A null member counts as absent.
struct Member {
  std::string key;
  Rule rule;
  bool required = false;
};

inline constexpr bool required = true;

Rule object(std::vector<Member> members);
Rule list(Rule element, std::size_t limit);
Rule text();
Rule boolean();
// A list of exactly `count` numbers.
Rule numbers(std::size_t count);
// A multiple of `step`, however it is written: 4, 4.0 or 0.4e1.
Rule whole(std::int64_t least, std::int64_t most, std::int64_t step = 1);
// A position in the list called `name`, which has `size` entries.
Rule index_into(std::string name, std::size_t size);
Rule one_of(std::vector<std::string> words);

}  // namespace surefoot::loaders::rules
