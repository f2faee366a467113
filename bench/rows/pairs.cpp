// All pairs among 10,000 and 100,000 boxes: a frame moves every box and lists those that overlap.
#include <surefoot/scene.hpp>

#include "common/errors.hpp"
#include "workloads/swarm.hpp"

namespace surefoot::bench {
namespace {

template <int D>
Sample find_pairs_with_surefoot(Swarm<D> swarm) {
  Scene<D> world;
  std::vector<BodyId> ids;
  for (const MovingBox<D>& moving : swarm.boxes()) {
    ids.push_back(
        *world.add(Box<D>{-moving.half_size, moving.half_size}, {.pose = {moving.center}}));
  }
  std::vector<Pose<D>> poses(ids.size());
  std::vector<BodyPair> pairs(ids.size());
  return time_frames(swarm, [&](PairTally& tally) {
    for (std::size_t i = 0; i < ids.size(); ++i) poses[i].position = swarm.boxes()[i].center;
    app::require(world.move_bodies(ids, poses, swarm_frame_time), "moving the boxes");
    const std::size_t count = *world.overlapping_pairs(pairs);
    for (std::size_t i = 0; i < count; ++i) tally.add(pairs.at(i).a.index, pairs[i].b.index);
  });
}

template <int D>
void compare_pairs(Bench& bench, const char* peer_name, Sample (*peer_run)(Swarm<D>)) {
  for (const std::size_t count : {10'000, 100'000}) {
    const std::string name = "pairs-" + std::to_string(D) + "d/" + std::to_string(count) + " boxes";
    if (!bench.wants(name)) continue;
    const Swarm<D> swarm(count);
    Contender peer = {peer_name};
    if (peer_run != nullptr) peer.run = [&] { return peer_run(swarm); };
    bench.compare({name, "ms a frame", [&] { return find_pairs_with_surefoot(swarm); }, {peer}});
  }
}

const Row pairs("pairs", [](Bench& bench) {
#if SUREFOOT_HAS_BULLET
  compare_pairs<3>(bench, "Bullet", find_pairs_with_bullet);
#else
  compare_pairs<3>(bench, "Bullet", nullptr);
#endif
#if SUREFOOT_HAS_BOX2D
  compare_pairs<2>(bench, "Box2D", find_pairs_with_box2d);
#else
  compare_pairs<2>(bench, "Box2D", nullptr);
#endif
});

}  // namespace
}  // namespace surefoot::bench
