#pragma once

#include <algorithm>
#include <vector>

#include "glue/objects.hpp"

namespace surefoot::godot {

// The pairs of nodes that `add_collision_exception_with` lets pass through each other.
class Exceptions {
 public:
  // `others` is what the node's `get_collision_exceptions` returns.
  void set(ObjectId node, const Array& others) {
    std::erase_if(pairs_,
                  [&](const auto& pair) { return pair.first == node || !object_of(pair.first); });
    for (std::size_t i = 0, count = others.size(); i < count; ++i) {
      if (const Handle other = object_in(others[i])) pairs_.emplace_back(node, other.id());
    }
  }

  // It is enough that one of two nodes names the other.
  std::vector<ObjectId> of(ObjectId node) const {
    std::vector<ObjectId> others;
    for (const auto& [a, b] : pairs_) {
      if (a == node || b == node) others.push_back(a == node ? b : a);
    }
    return others;
  }

 private:
  std::vector<std::pair<ObjectId, ObjectId>> pairs_;
};

}  // namespace surefoot::godot
