// The public calls of a flow field. They check what `Flow` trusts.
#include <surefoot/flow_field.hpp>

#include <cmath>
#include <utility>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "base/parallel.hpp"
#include "navigation/flow.hpp"
#include "shapes/query_checks.hpp"

namespace surefoot {

using namespace detail;

namespace {

constexpr Error no_field = {ErrorCode::invalid_argument,
                            "the flow field is empty; see `make_flow_field`"};

// Rasterizing a cell reads all walls within a radius, so this bounds its cost.
constexpr double max_radius_in_cells = 64;

// Points in a job: enough that handing it to a thread costs little beside them.
constexpr std::size_t grain = 2048;

// A side that is an integer of cells but for rounding gets no more.
double cells_along(double length, double cell_size) {
  return max(std::ceil(length / cell_size - 1e-6), 1);
}

}  // namespace

Result<FlowField> make_flow_field(const World2& world, const FlowFieldDef& def) {
  const DefaultFloatEnv float_env;
  if (const Error error = check_region(def.region)) return error;
  if (!(def.radius >= min_unit_radius && def.radius <= max_unit_radius)) {
    return invalid("a unit's radius must be from 1e-4 to 1e6");
  }
  if (!(def.cell_size * max_radius_in_cells >= def.radius && in_range(def.cell_size))) {
    return invalid("a flow field's cell size must be finite, and at least 1/64 of the radius");
  }
  const double columns = cells_along(def.region.max.x - def.region.min.x, def.cell_size);
  const double rows = cells_along(def.region.max.y - def.region.min.y, def.cell_size);
  if (columns * rows > max_flow_cells) {
    return Error{ErrorCode::too_large, "a flow field may have at most 67,108,864 cells"};
  }
  FlowField field;
  field.flow_ = create<Flow>(Flow::bodies_of(world), def, static_cast<std::int32_t>(columns),
                             static_cast<std::int32_t>(rows));
  return field;
}

FlowField::~FlowField() { destroy(flow_); }

FlowField::FlowField(FlowField&& other) noexcept : flow_(std::exchange(other.flow_, nullptr)) {}

FlowField& FlowField::operator=(FlowField&& other) noexcept {
  if (this != &other) destroy(std::exchange(flow_, std::exchange(other.flow_, nullptr)));
  return *this;
}

Status FlowField::set_goals(std::span<const Vec2> goals, double reach) {
  const DefaultFloatEnv float_env;
  if (flow_ == nullptr) return no_field;
  if (const Error error = check_points(goals)) return error;
  if (!(reach >= 0 && in_range(reach))) return invalid("`reach` must be finite and not negative");
  flow_->set_goals(goals, reach);
  return {};
}

Status FlowField::set_goal(Vec2 goal, double reach) { return set_goals({&goal, 1}, reach); }

Status FlowField::set_cost(const Box2& area, std::uint32_t cost) {
  const DefaultFloatEnv float_env;
  if (flow_ == nullptr) return no_field;
  if (const Error error = check_region(area)) return error;
  if (cost < 1 || cost > max_flow_cost) return invalid("a cost must be from 1 to 255");
  flow_->set_cost(area, static_cast<std::uint8_t>(cost));
  return {};
}

void FlowField::update(const World2& world) {
  const DefaultFloatEnv float_env;
  if (flow_ != nullptr) flow_->update(Flow::bodies_of(world));
}

Vec2 FlowField::direction(Vec2 point) const {
  const DefaultFloatEnv float_env;
  return flow_ != nullptr ? flow_->direction(point) : Vec2{};
}

Status FlowField::velocities(std::span<const Vec2> points, double speed, std::span<Vec2> velocities,
                             const Executor& executor) const {
  const DefaultFloatEnv float_env;
  if (points.size() != velocities.size()) return unequal_lengths();
  if (!in_range(speed)) return invalid("a speed must be finite and within 1e12");
  parallel_for(executor, points.size(), grain,
               [&](std::size_t i) { velocities[i] = direction(points[i]) * speed; });
  return {};
}

std::optional<double> FlowField::distance(Vec2 point) const {
  const DefaultFloatEnv float_env;
  return flow_ != nullptr ? flow_->distance(point) : std::nullopt;
}

Result<std::size_t> FlowField::find_path(const World2& world, Vec2 from, Vec2 to,
                                         std::span<Vec2> waypoints) {
  const DefaultFloatEnv float_env;
  if (flow_ == nullptr) return no_field;
  if (!in_range(from) || !in_range(to)) return bad_coordinate();
  update(world);
  const Walls walls(Flow::bodies_of(world), flow_->grid.reach(), flow_->grid.def().blocked_by);
  return flow_->paths.find(walls, flow_->grid, flow_->integration, from, to, waypoints);
}

}  // namespace surefoot
