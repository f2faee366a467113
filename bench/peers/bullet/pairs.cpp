// Bullet's side of the pairs row, driven as btCollisionWorld drives it: set each box, update the
// pair cache, and go through the cache.
#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>

#include "workloads/swarm.hpp"

namespace surefoot::bench {
namespace {

btVector3 to_bullet(Vec3 v) {
  return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

}  // namespace

Sample find_pairs_with_bullet(Swarm<3> swarm) {
  const std::vector<MovingBox<3>>& boxes = swarm.boxes();
  const auto low = [&](std::size_t i) { return to_bullet(boxes[i].center - boxes[i].half_size); };
  const auto high = [&](std::size_t i) { return to_bullet(boxes[i].center + boxes[i].half_size); };
  btDbvtBroadphase broadphase;
  std::vector<btBroadphaseProxy*> proxies;
  proxies.reserve(boxes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    proxies.push_back(broadphase.createProxy(low(i), high(i), BOX_SHAPE_PROXYTYPE, nullptr,
                                             btBroadphaseProxy::DefaultFilter,
                                             btBroadphaseProxy::AllFilter, nullptr));
  }
  broadphase.optimize();

  Sample sample = time_frames(swarm, [&](PairTally& tally) {
    for (std::size_t i = 0; i < proxies.size(); ++i) {
      broadphase.setAabb(proxies[i], low(i), high(i), nullptr);
    }
    broadphase.calculateOverlappingPairs(nullptr);
    // The cache also holds pairs that are only near, or that were.
    const btBroadphasePairArray& pairs =
        broadphase.getOverlappingPairCache()->getOverlappingPairArray();
    for (int i = 0; i < pairs.size(); ++i) {
      const btBroadphaseProxy& a = *pairs[i].m_pProxy0;
      const btBroadphaseProxy& b = *pairs[i].m_pProxy1;
      if (TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax)) {
        tally.add(a.getUid() - 1, b.getUid() - 1);
      }
    }
  });

  // Destroying a proxy searches the whole cache, so that is emptied first.
  btOverlappingPairCache& cache = *broadphase.getOverlappingPairCache();
  for (int left = cache.getNumOverlappingPairs(); left > 0; --left) {
    const btBroadphasePair& last = cache.getOverlappingPairArray()[left - 1];
    cache.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, nullptr);
  }
  for (btBroadphaseProxy* proxy : proxies) broadphase.destroyProxy(proxy, nullptr);
  return sample;
}

}  // namespace surefoot::bench
