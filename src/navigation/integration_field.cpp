#include "navigation/integration_field.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr double root_half = 0.7071067811865476;

// No time in a bucket can depend on another in it, so a bucket needs no sorting.
constexpr std::uint64_t bucket_time = 724;
static_assert(bucket_time <= cell_time * root_half);
static_assert(2 * cell_time * max_flow_cost * max_flow_cells < substitute_time);

constexpr std::uint8_t is_goal = 1;
constexpr std::uint8_t is_listed = 2;  // In `invalid_`, or queued for the next bucket.
constexpr std::uint8_t is_substitute = 4;

}  // namespace

void IntegrationField::set_cost(std::uint32_t cell, std::uint8_t cost) {
  if (std::exchange(costs_[cell], cost) != cost) invalidate(cell);
}

void IntegrationField::set_goal(std::uint32_t cell, bool goal) {
  flags_[cell] = goal ? flags_[cell] | is_goal : flags_[cell] & (is_listed | is_substitute);
  invalidate(cell);
}

void IntegrationField::set_substitute(std::uint32_t cell, bool substitute) {
  if (((flags_[cell] & is_substitute) != 0) == substitute) return;
  flags_[cell] ^= is_substitute;
  invalidate(cell);
}

void IntegrationField::invalidate(std::uint32_t cell) {
  if ((flags_[cell] & is_listed) == 0) invalid_.push_back(cell);
  flags_[cell] |= is_listed;
}

void IntegrationField::clear() {
  std::fill(times_.begin(), times_.end(), never);
  std::fill(headings_.begin(), headings_.end(), Heading{});
  std::fill(flags_.begin(), flags_.end(), 0);
  invalid_.clear();
}

// The best of going to a diagonal neighbour, or to a point between it and a straight one.
IntegrationField::Estimate IntegrationField::estimate(const WalkableGrid& grid,
                                                      std::uint32_t cell) const {
  if ((flags_[cell] & is_goal) != 0) return {0, {}};
  std::array<double, 8> around;
  for (int dir = 0; dir < 8; ++dir) {
    const double time = times_[grid.neighbour(cell, dir)];
    around[dir] = grid.is_linked(cell, dir) ? time : never;
  }
  const double cell_cost = cell_time * costs_[cell];
  const double max_lead = cell_cost * root_half;
  double best = never;
  int best_dir = 0;
  for (int dir = 0; dir < 8; dir += 2) {
    const double straight = around[dir];
    const double diagonal = min(around[dir + 1], around[(dir + 7) & 7]);
    const double lead = clamp(straight - diagonal, 0, max_lead);
    const double time =
        min(straight + sqrt(square(cell_cost) - square(lead)), diagonal + 2 * max_lead);
    best_dir = time < best ? dir : best_dir;
    best = min(best, time);
  }
  if (best >= substitute_time && (flags_[cell] & is_substitute) != 0) return {substitute_time, {}};
  if (best >= never) return {};

  const double after = around[best_dir + 1];
  const double before = around[(best_dir + 7) & 7];
  const double sine = clamp((around[best_dir] - min(after, before)) / cell_cost, 0, root_half);
  const Vec2 ahead = {static_cast<double>(directions[best_dir].column),
                      static_cast<double>(directions[best_dir].row)};
  const Vec2 heading =
      ahead * sqrt(1 - square(sine)) + perpendicular(ahead) * (before < after ? -sine : sine);
  return {static_cast<double>(static_cast<std::int64_t>(best)),
          {static_cast<float>(heading.x), static_cast<float>(heading.y)}};
}

void IntegrationField::enqueue(std::uint32_t cell, double time) {
  if (time == never) return;
  const auto bucket = static_cast<std::uint64_t>(static_cast<std::int64_t>(time)) / bucket_time;
  if (bucket - bucket_ >= soon_.size()) {
    later_.push_back({bucket, cell});
    std::push_heap(later_.begin(), later_.end());
  } else {
    soon_[bucket % soon_.size()].push_back(cell);
    if (bucket == bucket_ + 1) flags_[cell] |= is_listed;
  }
}

// All times before this bucket are right, and all other times are no earlier than it.
void IntegrationField::update_cell(const WalkableGrid& grid, std::uint32_t cell) {
  const auto bucket_end = static_cast<double>((bucket_ + 1) * bucket_time);
  flags_[cell] &= is_goal | is_substitute;
  const Estimate found = estimate(grid, cell);
  const double held = times_[cell];
  headings_[cell] = found.heading;
  if (found.time == held) return;
  if (found.time >= bucket_end)
    enqueue(cell, held < bucket_end ? found.time : min(held, found.time));
  if (min(held, found.time) >= bucket_end) return;

  // A time that turns out too low is reset to `never`, until the bucket of its new value is
  // reached.
  times_[cell] = found.time < bucket_end ? found.time : never;
  for (int dir = 0; dir < 8; ++dir) {
    const std::uint32_t next = grid.neighbour(cell, dir);
    if (grid.is_linked(cell, dir) && times_[next] >= bucket_end &&
        (flags_[next] & is_listed) == 0) {
      flags_[next] |= is_listed;
      soon_[(bucket_ + 1) % soon_.size()].push_back(next);
    }
  }
}

void IntegrationField::propagate(const WalkableGrid& grid) {
  bucket_ = 0;
  soon_[0].assign(invalid_.begin(), invalid_.end());
  invalid_.clear();
  const auto is_idle = [this] {
    return std::all_of(soon_.begin(), soon_.end(), [](const auto& cells) { return cells.empty(); });
  };
  for (;; ++bucket_) {
    if (is_idle()) {
      if (later_.empty()) return;
      bucket_ = later_.front().bucket;
    }
    Array<std::uint32_t>& now = soon_[bucket_ % soon_.size()];
    while (!later_.empty() && later_.front().bucket == bucket_) {
      now.push_back(later_.front().cell);
      std::pop_heap(later_.begin(), later_.end());
      later_.pop_back();
    }
    for (const std::uint32_t cell : now) update_cell(grid, cell);
    now.clear();
  }
}

}  // namespace surefoot::detail
