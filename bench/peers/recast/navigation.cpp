// Recast's and Detour's side of the navigation rows, with the settings of Recast's own demo. Like
// ours, its triangles are floors from both sides.
#include "workloads/navigation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <surefoot/nav_tile.hpp>

#include "common/errors.hpp"

namespace surefoot::bench {
namespace {

using Floats = std::array<float, 3>;

Floats floats_of(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

void expect_success(bool succeeded) {
  if (!succeeded) throw app::InputError("Recast or Detour has failed");
}

class RecastLevel final : public DetourLevel {
 public:
  RecastLevel(const app::Level& level, const NavSettings& settings)
      : radius_(static_cast<float>(settings.character.radius)),
        height_(static_cast<float>(settings.character.height)),
        step_(static_cast<float>(settings.character.step)),
        cell_(radius_ / nav_cells_per_radius) {
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(
        rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcPolyMesh polygons;
    bake(level, settings.character.slope, polygons, *detail);
    measure(polygons);
    make_mesh(polygons, *detail);
  }

  [[nodiscard]] Sample bake_cost() const override { return bake_sample(seconds_, area_); }

  double path_length(const Trip& trip) override {
    Floats from, to;
    const dtPolyRef first = locate(trip.from, from), last = locate(trip.to, to);
    int count = 0, corners = 0;
    query_.findPath(first, last, from.data(), to.data(), &filter_, corridor_.data(), &count,
                    max_path);
    if (count == 0 || corridor_[count - 1] != last) return -1;
    query_.findStraightPath(from.data(), to.data(), corridor_.data(), count, points_[0].data(),
                            nullptr, nullptr, &corners, max_path);
    // A trip whose ends are off this mesh is not the same trip.
    const double moved = rcVdist(from.data(), floats_of(trip.from).data()) +
                         rcVdist(to.data(), floats_of(trip.to).data());
    if (moved > radius_) return -1;
    double length = 0;
    for (int i = 1; i < corners; ++i) length += rcVdist(points_[i - 1].data(), points_[i].data());
    return length;
  }

  double play_agents(std::span<const Trip> trips, std::vector<Vec3>& ends) override {
    dtCrowd crowd;
    expect_success(crowd.init(static_cast<int>(trips.size()), radius_, &mesh_));
    // The demo's "high" quality, which is its default.
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 3;
    avoidance.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    dtCrowdAgentParams agent = {};
    agent.radius = radius_;
    agent.height = height_;
    agent.maxAcceleration = 8;
    agent.maxSpeed = static_cast<float>(agent_speed);
    agent.collisionQueryRange = 12 * radius_;
    agent.pathOptimizationRange = 30 * radius_;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                        DT_CROWD_OBSTACLE_AVOIDANCE;
    for (const Trip& trip : trips) {
      Floats goal;
      const dtPolyRef polygon = locate(trip.to, goal);
      crowd.requestMoveTarget(crowd.addAgent(floats_of(trip.from).data(), &agent), polygon,
                              goal.data());
    }
    const double start = thread_seconds();
    for (int tick = 0; tick < agent_ticks; ++tick)
      crowd.update(static_cast<float>(agent_tick), nullptr);
    const double seconds = thread_seconds() - start;
    for (int i = 0; i < static_cast<int>(trips.size()); ++i) {
      const float* at = crowd.getAgent(i)->npos;
      ends.emplace_back(at[0], at[1], at[2]);
    }
    return seconds;
  }

 private:
  static constexpr int max_path = 1024, max_nodes = 8192, corners_per_polygon = 6;

  void bake(const app::Level& level, double slope, rcPolyMesh& polygons, rcPolyMeshDetail& detail) {
    std::vector<Floats> corners;
    std::vector<unsigned char> areas;
    for (std::size_t i = 0; i < level.mesh.triangles.size(); ++i) {
      const std::array<Vec3, 3> triangle = app::corners_of(level.mesh, i);
      for (const Vec3 corner : triangle) corners.push_back(floats_of(corner));
      const bool is_flat = std::abs(normalized(app::area_normal(triangle)).y) >= forward(slope).z;
      areas.push_back(is_flat ? RC_WALKABLE_AREA : RC_NULL_AREA);
    }
    const Floats low = floats_of(level.bounds.min), high = floats_of(level.bounds.max);
    const float layer = cell_ / 2;
    const int headroom = static_cast<int>(std::ceil(height_ / layer)),
              climb = static_cast<int>(step_ / layer);
    const double start = thread_seconds();
    int width = 0, depth = 0;
    rcCalcGridSize(low.data(), high.data(), cell_, &width, &depth);
    rcContext context(false);
    rcHeightfield solid;
    rcCompactHeightfield spans;
    rcContourSet outlines;
    expect_success(
        rcCreateHeightfield(&context, solid, width, depth, low.data(), high.data(), cell_, layer) &&
        rcRasterizeTriangles(&context, corners[0].data(), areas.data(),
                             static_cast<int>(areas.size()), solid, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, headroom, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, solid);
    expect_success(rcBuildCompactHeightfield(&context, headroom, climb, solid, spans) &&
                   rcErodeWalkableArea(&context, nav_cells_per_radius, spans) &&
                   rcBuildDistanceField(&context, spans) &&
                   rcBuildRegions(&context, spans, 0, 8 * 8, 20 * 20) &&
                   rcBuildContours(&context, spans, 1.3F, static_cast<int>(12 / cell_), outlines) &&
                   rcBuildPolyMesh(&context, outlines, corners_per_polygon, polygons) &&
                   rcBuildPolyMeshDetail(&context, polygons, spans, 6 * cell_, layer, detail));
    seconds_ = thread_seconds() - start;
  }

  void measure(const rcPolyMesh& polygons) {
    for (std::size_t i = 0; i < static_cast<std::size_t>(polygons.npolys); ++i) {
      const unsigned short* indices = &polygons.polys[i * 2 * corners_per_polygon];
      const auto corner = [&](int k) {
        const unsigned short* at = &polygons.verts[3 * std::size_t{indices[k]}];
        return Vec2{1.0 * at[0], 1.0 * at[2]} * cell_;
      };
      for (int k = 2; k < corners_per_polygon && indices[k] != RC_MESH_NULL_IDX; ++k) {
        area_ += std::abs(cross(corner(k - 1) - corner(0), corner(k) - corner(0))) / 2;
      }
    }
  }

  void make_mesh(rcPolyMesh& polygons, const rcPolyMeshDetail& detail) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams def = {};
    def.verts = polygons.verts;
    def.vertCount = polygons.nverts;
    def.polys = polygons.polys;
    def.polyFlags = polygons.flags;
    def.polyAreas = polygons.areas;
    def.polyCount = polygons.npolys;
    def.nvp = polygons.nvp;
    def.detailMeshes = detail.meshes;
    def.detailVerts = detail.verts;
    def.detailVertsCount = detail.nverts;
    def.detailTris = detail.tris;
    def.detailTriCount = detail.ntris;
    rcVcopy(def.bmin, polygons.bmin);
    rcVcopy(def.bmax, polygons.bmax);
    def.walkableHeight = height_;
    def.walkableRadius = radius_;
    def.walkableClimb = step_;
    def.cs = polygons.cs;
    def.ch = polygons.ch;
    def.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    expect_success(dtCreateNavMeshData(&def, &data, &size) &&
                   dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)) &&
                   dtStatusSucceed(query_.init(&mesh_, max_nodes)));
  }

  dtPolyRef locate(Vec3 point, Floats& nearest) const {
    const Floats reach = {2 * radius_, height_ / 2, 2 * radius_};
    dtPolyRef polygon = 0;
    nearest = floats_of(point);
    query_.findNearestPoly(floats_of(point).data(), reach.data(), &filter_, &polygon,
                           nearest.data());
    return polygon;
  }

  float radius_, height_, step_, cell_;
  double seconds_ = 0, area_ = 0;
  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::array<dtPolyRef, max_path> corridor_ = {};
  std::array<Floats, max_path> points_ = {};
};

}  // namespace

std::unique_ptr<DetourLevel> bake_with_recast(const app::Level& level,
                                              const NavSettings& settings) {
  return std::make_unique<RecastLevel>(level, settings);
}

}  // namespace surefoot::bench
