#include <surefoot/kit/selection.hpp>

#include <algorithm>
#include <iterator>

namespace surefoot::kit {
namespace {

void make_set(std::vector<Entity>& entities) {
  std::erase_if(entities, [](Entity entity) { return !entity; });
  std::sort(entities.begin(), entities.end());
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
}

}  // namespace

Entity pick(const World2& world, Vec2 point, double slack, const Filter& filter) {
  // The ground has no entity, and must not hide one that is a little further off.
  Filter owned = filter;
  owned.accept = [&filter](BodyId body, std::uint64_t user_data) {
    return entity_of(user_data) && (!filter.accept || filter.accept(body, user_data));
  };
  const Found<Hit2> hit = world.nearest(Circle{point, 0}, slack, owned);
  return hit ? entity_of(hit->user_data) : Entity{};
}

std::vector<Entity> pick_all(const World2& world, const Shape2& area, const Filter& filter) {
  const Result<std::size_t> count = world.overlap_all(area, {}, filter);
  if (!count) return {};
  std::vector<Hit2> hits(*count);
  world.overlap_all(area, hits, filter);
  std::vector<Entity> entities;
  entities.reserve(hits.size());
  for (const Hit2& hit : hits) entities.push_back(entity_of(hit.user_data));
  make_set(entities);
  return entities;
}

Box2 dragged_box(Vec2 from, Vec2 to) {
  return {{std::min(from.x, to.x), std::min(from.y, to.y)},
          {std::max(from.x, to.x), std::max(from.y, to.y)}};
}

Circle dragged_circle(Vec2 center, Vec2 rim) { return {center, distance(center, rim)}; }

void Selection::select(Entity picked, SelectMode mode) { select(std::span(&picked, 1), mode); }

void Selection::select(std::span<const Entity> picked, SelectMode mode) {
  std::vector<Entity> fresh(picked.begin(), picked.end());
  make_set(fresh);
  if (mode == SelectMode::replace) entities_.clear();
  std::vector<Entity> merged;
  if (mode == SelectMode::toggle) {
    std::set_symmetric_difference(entities_.begin(), entities_.end(), fresh.begin(), fresh.end(),
                                  std::back_inserter(merged));
  } else {
    std::set_union(entities_.begin(), entities_.end(), fresh.begin(), fresh.end(),
                   std::back_inserter(merged));
  }
  entities_ = std::move(merged);
}

void Selection::drop_dead(const Entities& entities) {
  std::erase_if(entities_, [&](Entity entity) { return !entities.alive(entity); });
}

bool Selection::contains(Entity entity) const {
  return std::binary_search(entities_.begin(), entities_.end(), entity);
}

}  // namespace surefoot::kit
