#include <surefoot/kit/entities.hpp>

namespace surefoot::kit {
namespace {

// An index that reaches this generation is retired, so that no handle is ever reused.
constexpr std::uint32_t retired_generation = 0xfffffffe;

}  // namespace

Store::Store(Entities& entities) : entities_(entities) { entities_.stores_.push_back(this); }

Store::~Store() { std::erase(entities_.stores_, this); }

Entity Entities::create() {
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(generations_.size()));
    generations_.push_back(0);
  }
  const std::uint32_t index = free_.back();
  free_.pop_back();
  ++size_;
  return {index, ++generations_[index]};
}

bool Entities::destroy(Entity entity) {
  if (!alive(entity)) return false;
  const std::uint32_t next =
      entity.generation < retired_generation ? entity.generation + 1 : retired_generation;
  generations_[entity.index] = next;
  --size_;
  for (Store* store : stores_) store->remove(entity);
  if (next != retired_generation) free_.push_back(entity.index);
  return true;
}

Status Entities::restore(std::span<const std::uint32_t> generations) {
  if (size_ != 0) return Error{ErrorCode::invalid_argument, "some entities are still alive"};
  generations_ = std::vector(generations.begin(), generations.end());
  free_.clear();
  for (auto index = static_cast<std::uint32_t>(generations_.size()); index-- > 0;) {
    if (generations_[index] % 2 == 1) {
      ++size_;
    } else if (generations_[index] != retired_generation) {
      free_.push_back(index);
    }
  }
  return {};
}

}  // namespace surefoot::kit
