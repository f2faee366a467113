#include "harness/targets.hpp"

namespace surefoot::bench {
namespace {

constexpr Target all_targets[] = {
    {"walk-steering/", "Jolt", 10, "A move, steering every tick"},
    {"walk/", "Jolt", 12, "A move, with fixed headings"},
    {"walk-fast/", "Jolt", 7, "8 m/s at 30 Hz"},
    {"walk-props/boxes", "Jolt", 4, "Among 2,000 boxes"},
    {"walk-props/hulls", "Jolt", 3, "Among boxes and hulls"},
    {"walk-platforms/", "Jolt", 2, "On moving platforms"},
    {"walk-hills/5cm", "Jolt", 15, "Hills of 5 cm triangles"},
    {"walk-hills/25cm", "Jolt", 8, "Hills of 25 cm triangles"},
    {"walk-box/", "Jolt", 4, "Box characters"},
    {"walk-16000/", "Jolt", 8, "16,000 characters"},
    {"blocking/", "Jolt", 10, "Characters that block each other"},
    {"sweep-", "Jolt", 4, "Capsule sweeps"},
    {"ray-batch-closest/", "Embree, robust", 1, "A batch of closest rays"},
    {"ray-batch-any/", "Embree, robust", 1.25, "A batch of any-hit rays"},
    {"ray-bodies/", "Embree, robust", 0.9, "One closest ray, among other bodies"},
    {"pairs-3d/100000", "Bullet", 18, "100,000 moving boxes' pairs, 3D"},
    {"pairs-2d/100000", "Box2D", 11, "100,000 moving boxes' pairs, 2D"},
    {"mover/", "Box2D", 8, "A 2D mover on tiles"},
    {"slow-move/", "Jolt", 10},
    {"ray-", "Jolt", 2},
    {"ray-closest/", "Embree, robust", 1},
    {"ray-any/", "Embree, robust", 1},
    {"mesh-build/", "Embree", 1},
    {"crowd/roam", "Box2D", 35},
    {"crowd/siege", "Box2D", 100},
    {.row = "mesh-memory/", .peer = "Embree", .max_cost = 48},
    {"nav-build/", "Recast", 1 / 5.0},
    {"nav-path/", "Detour", 1},
    {"nav-agents/", "DetourCrowd", 4},
    {"nav-size/", "ours", 1 / 1.5},
    {"rest/", "ours", 10},
    {"rollback", "ours", 10},
    {"baked/", "ours", 10},
    {"crowd-size/", "ours", 1 / 1.5},
    {"threads-", "ours", 1.8},
    {"cliff-box/", "ours", 1 / 3.0},
    {"cliff-ellipsoid/", "ours", 1 / 4.0},
    {"cliff-teleported/", "ours", 1 / 1.2},
    {"cliff-far-character/", "ours", 1 / 1.15},
    {"cliff-stuck/", "ours", 1 / 20.0},
    {"cliff-one-point/", "ours", 1 / 20.0},
    {"cliff-rollback/", "ours", 1 / 1.5},
    {"crowd-upset/one fast unit", "ours", 1 / 1.3},
};

}  // namespace

std::span<const Target> targets() { return all_targets; }

const Target* target_of(const Outcome& outcome, const Outcome::Peer& peer) {
  for (const Target& target : all_targets) {
    if (target.covers(outcome, peer)) return &target;
  }
  return nullptr;
}

}  // namespace surefoot::bench
