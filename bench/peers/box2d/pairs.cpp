// Box2D's side of the pairs row, driven as its contact manager drives it: the broad phase reports
// the pairs of proxies that moved, and a pair is kept until its fat AABBs separate.
#include <box2d/b2_broad_phase.h>

#include <algorithm>

#include "workloads/swarm.hpp"

namespace surefoot::bench {
namespace {

b2Vec2 to_box2d(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

b2AABB box_of(const MovingBox<2>& moving) {
  return {to_box2d(moving.center - moving.half_size), to_box2d(moving.center + moving.half_size)};
}

struct Proxy {
  b2AABB box = {};
  int id = 0;
  std::vector<const Proxy*> partners;  // Those after it that it is paired with.
};

struct PairKeeper {
  // NOLINTNEXTLINE(readability-identifier-naming): Box2D calls it by this name.
  static void AddPair(void* a, void* b) {
    auto* first = static_cast<Proxy*>(std::min(a, b));
    const auto* second = static_cast<const Proxy*>(std::max(a, b));
    std::vector<const Proxy*>& known = first->partners;
    if (std::find(known.begin(), known.end(), second) == known.end()) known.push_back(second);
  }
};

}  // namespace

Sample find_pairs_with_box2d(Swarm<2> swarm) {
  const std::vector<MovingBox<2>>& boxes = swarm.boxes();
  b2BroadPhase broadphase;
  std::vector<Proxy> proxies(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    proxies[i].id = broadphase.CreateProxy(box_of(boxes[i]), &proxies[i]);
  }
  return time_frames(swarm, [&](PairTally& tally) {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      proxies[i].box = box_of(boxes[i]);
      broadphase.MoveProxy(proxies[i].id, proxies[i].box, to_box2d(boxes[i].step));
    }
    PairKeeper keeper;
    broadphase.UpdatePairs(&keeper);
    for (Proxy& proxy : proxies) {
      std::erase_if(proxy.partners, [&](const Proxy* other) {
        if (!b2TestOverlap(proxy.box, other->box)) {
          return !broadphase.TestOverlap(proxy.id, other->id);
        }
        tally.add(&proxy - proxies.data(), other - proxies.data());
        return false;
      });
    }
  });
}

}  // namespace surefoot::bench
