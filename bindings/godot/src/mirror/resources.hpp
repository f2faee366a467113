#pragma once

#include <atomic>
#include <optional>
#include <unordered_map>

#include "glue/connection.hpp"
#include "mirror/shapes.hpp"

namespace surefoot::godot {

// Notices changes to resources, and converts each shape once for all the nodes that share it.
template <int D>
class Resources {
 public:
  // A number that no other resource has, nor this one after a change. Null has 0.
  std::uint64_t version(Handle resource) { return resource ? entry(resource).version.load() : 0; }

  // Rises whenever a resource changes that has been asked for.
  std::uint64_t change_count() const { return last_version_ - entry_count_; }

  Result<Shape<D>> shape(Handle resource, const Affine<D>& transform) {
    Entry& found = entry(resource);
    if (found.converted_version != found.version) {
      found.converted_version = found.version;
      found.shape = convert_shape<D>(resource);
    }
    return *found.shape ? transformed(**found.shape, transform) : *found.shape;
  }

 private:
  struct Entry {
    Entry(Handle resource, std::atomic<std::uint64_t>& last)
        : version(++last), changed(resource, "changed", [&](Handle) { version = ++last; }) {}

    std::atomic<std::uint64_t> version;  // A game may edit a resource on another thread.
    Connection changed;
    std::uint64_t converted_version = 0;
    std::optional<Result<Shape<D>>> shape;
  };

  Entry& entry(Handle resource) {
    if (entries_.size() >= next_cleanup_) {
      std::erase_if(entries_, [](const auto& each) { return !object_of(each.first); });
      next_cleanup_ = 2 * entries_.size() + 16;
    }
    const auto [found, is_new] = entries_.try_emplace(resource.id(), resource, last_version_);
    if (is_new) ++entry_count_;
    return found->second;
  }

  std::atomic<std::uint64_t> last_version_ = 0;
  std::unordered_map<ObjectId, Entry> entries_;
  std::uint64_t entry_count_ = 0;  // Dropped ones too.
  std::size_t next_cleanup_ = 0;
};

}  // namespace surefoot::godot
