#include "crowd/targets.hpp"

namespace surefoot::godot {
namespace {

template <int D>
BodyInfo<D> body_at(const Space<D>& space, gd::Spatial<D> target) {
  const Member<D>* member = space.find_member(target.id());
  if (member != nullptr && target.template as<gd::CharacterBody<D>>()) {
    for (const BodyId body : member->bodies()) return *space.world.body_info(body);
  }
  return {{.pose = {target.get_global_transform().origin}}};
}

}  // namespace

template <int D>
Result<BodyId> Targets<D>::marker_of(Space<D>& space, gd::Spatial<D> target, double least_radius) {
  for (const auto& [followed, marker] : markers_) {
    if (followed == target.id()) return marker;
  }
  const BodyInfo<D> body = body_at<D>(space, target);
  const Result<BodyId> marker =
      space.world.add(body.character ? body.shape : Ball<D>{{}, least_radius},
                      {.pose = body.pose, .layers = 0, .trigger = true, .events = {.mask = 0}});
  if (marker) markers_.emplace_back(target.id(), *marker);
  return marker;
}

template <int D>
void Targets<D>::move_markers(Space<D>& space) {
  std::erase_if(markers_, [&](const auto& marker) {
    const auto target = object_of<gd::Spatial<D>>(marker.first);
    if (!target) space.world.remove(marker.second);
    if (target.is_inside_tree())
      space.world.teleport_body(marker.second, body_at<D>(space, target).pose);
    return !target;
  });
}

template class Targets<2>;
template class Targets<3>;

}  // namespace surefoot::godot
