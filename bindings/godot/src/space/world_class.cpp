#include "space/world_class.hpp"

#include "glue/classes.hpp"
#include "glue/log.hpp"
#include "space/space.hpp"

namespace surefoot::godot {
namespace {

template <int D>
struct SnapshotObject {
  static constexpr const char* class_name = D == 2 ? "SurefootSnapshot2D" : "SurefootSnapshot3D";
  using Base = gd::RefCounted;
  explicit SnapshotObject(Base /*object*/) {}

  std::shared_ptr<Space<D>> space;
  SavedSpace<D> saved;
};

template <int D>
class WorldObject {
 public:
  static constexpr const char* class_name = D == 2 ? "SurefootWorld2D" : "SurefootWorld3D";
  using Base = gd::RefCounted;
  explicit WorldObject(Base object) : object_(object) {}

  static Ref<Instance<WorldObject>> of(const Variant& given) {
    const auto node = object_in(given).as<gd::Spatial<D>>();
    if (!node) {
      log_error({}, std::string(class_name) + ".of needs a " + gd::Spatial<D>::class_name);
      return {};
    }
    if (!may_simulate(node)) return {};
    auto made = Ref<Instance<WorldObject>>::make();
    made->space_ = Space<D>::of(node);
    return made;
  }

  Dictionary cast_ray(Vector<D> from, Vector<D> to, std::int64_t mask, const Variant& exclude) {
    if (!is_usable()) return {};
    space_->prepare_query();
    const Vec<D> along = Vec<D>(to) - Vec<D>(from);
    return report(space_->world.cast_ray({from, along, length(along)}, filter(mask, exclude)));
  }

  Dictionary cast_shape(const Variant& resource, const Transform<D>& from, Vector<D> motion,
                        std::int64_t mask, const Variant& exclude) {
    if (!is_usable()) return {};
    const auto given = object_in(resource).as<gd::Shape<D>>();
    if (!given) {
      log_error(object_, std::string("cast_shape needs a ") + gd::Shape<D>::class_name);
      return {};
    }
    space_->prepare_query();
    const Result<Shape<D>> shape = space_->mirror.resources.shape(given, affine_of(from));
    if (!succeeded(object_, shape)) return {};
    return report(space_->world.sweep(*shape, motion, filter(mask, exclude)));
  }

  Ref<Instance<SnapshotObject<D>>> save() {
    if (!is_usable()) return {};
    auto snapshot = Ref<Instance<SnapshotObject<D>>>::make();
    snapshot->space = space_;
    space_->save(snapshot->saved);
    return snapshot;
  }

  bool restore(const Variant& given) {
    if (!is_usable()) return false;
    const auto* snapshot = instance_of<SnapshotObject<D>>(object_in(given));
    if (snapshot == nullptr || snapshot->space != space_) {
      log_error(object_, "restore needs a snapshot that this world's save() returned");
      return false;
    }
    space_->restore(snapshot->saved);
    return true;
  }

  void update() {
    if (is_usable()) space_->update_everything();
  }

 private:
  bool is_usable() const {
    if (!space_) log_error(object_, std::string("get a world from ") + class_name + ".of(node)");
    return space_ && is_main_thread(object_);
  }

  static Filter filter(std::int64_t mask, const Variant& exclude) {
    return {.mask = static_cast<std::uint32_t>(mask),
            .accept = [excluded = object_in(exclude).id()](BodyId /*body*/, std::uint64_t node) {
              return node != excluded;
            }};
  }

  Dictionary report(const Found<Hit<D>>& hit) const {
    Dictionary result;
    if (!succeeded(object_, hit) || !hit) return result;
    const MirroredNode<D>* mirrored = space_->mirror.find(hit->user_data);
    const Member<D>* member = space_->find_member(hit->user_data);
    result.set("position", Vector<D>(hit->point));
    result.set("normal", Vector<D>(hit->normal));
    result.set("distance", hit->distance);
    result.set("fraction", hit->fraction);
    result.set("collider", object_of(hit->user_data));
    result.set("collider_id", static_cast<std::int64_t>(hit->user_data));
    result.set("shape", mirrored != nullptr ? mirrored->shape_index(hit->body) : 0);
    result.set("agent", member != nullptr ? member->agent_index(hit->body) : -1);
    return result;
  }

  Base object_;
  std::shared_ptr<Space<D>> space_;
};

}  // namespace

template <int D>
void register_world() {
  const ClassBuilder<SnapshotObject<D>> snapshot(
      "A saved state of a Surefoot world, for rollback.");

  using T = WorldObject<D>;
  const Parameter mask = {"collision_mask", std::int64_t{0xffffffff}};
  const Parameter exclude = {"exclude", Handle{}};
  ClassBuilder<T> world(
      "Queries and rollback in the world that Surefoot's characters and crowds move in.\n"
      "Get one from [method of], and keep it.");
  world.method("of", &T::of, {{"node"}}, "Returns the world that [param node] is in.");
  world.method("cast_ray", &T::cast_ray, {{"from"}, {"to"}, mask, exclude},
               "Returns the first hit, or an empty dictionary. Its keys are position, normal, "
               "distance, fraction, collider, collider_id, shape, and agent, which is -1 unless "
               "the collider is a crowd. [param exclude] is a node to leave out.");
  world.method(
      "cast_shape", &T::cast_shape, {{"shape"}, {"from"}, {"motion"}, mask, exclude},
      "Moves a convex shape along [param motion], and returns what [method cast_ray] does.");
  world.method("save", &T::save, {},
               "Saves the characters, the crowds and the transforms of moving bodies.");
  world.method("restore", &T::restore, {{"snapshot"}},
               "Puts back what [method save] saved. The same calls then give the same results. It "
               "neither frees nodes nor brings freed ones back.");
  world.method("update", &T::update, {},
               "Reads every change to the scene now. Otherwise that is done once a tick.");
}

template void register_world<2>();
template void register_world<3>();

}  // namespace surefoot::godot
