#include "character/outline.hpp"

#include <algorithm>
#include <cmath>

#include "mirror/collision_object.hpp"

namespace surefoot::godot {
namespace {

// A node that is scaled to nothing, as when it pops into view, is still this large.
constexpr double least_size = 1e-3;

template <int D>
Vec<D> times(Vec<D> v, Vec<D> factors) {
  for (int i = 0; i < D; ++i) v[i] *= factors[i];
  return v;
}

template <int D>
bool is_round(Handle shape) {
  using Ball = std::conditional_t<D == 2, gd::CircleShape2D, gd::SphereShape3D>;
  return shape.as<gd::CapsuleShape<D>>() || shape.as<Ball>();
}

template <int D>
using BoxResource = std::conditional_t<D == 2, gd::RectangleShape2D, gd::BoxShape3D>;

template <int D>
Ref<gd::Shape<D>> resource_for(const Outline<D>& outline) {
  if (outline.kind == ShapeKind<D>::box) {
    const auto box = Ref<BoxResource<D>>::make();
    box.set_size(outline.size);
    return Ref<gd::Shape<D>>(box);
  }
  const auto capsule = Ref<gd::CapsuleShape<D>>::make();
  capsule.set_radius(std::min(outline.size.x, outline.size.y) / 2);
  capsule.set_height(outline.size.y);
  return Ref<gd::Shape<D>>(capsule);
}

}  // namespace

template <int D>
void DefaultShape<D>::update(gd::CollisionObject<D> node, const CharacterDef<D>& settings) {
  const bool has_own = node.get_shape_owners().size() > (owner_ ? 1 : 0);
  const Outline<D> outline = default_outline(settings, all_ones<D>);
  // A new shape would leave and enter its areas again.
  if (owner_ && !has_own && outline.kind == shown_.kind && outline.size == shown_.size) return;
  if (owner_) node.remove_shape_owner(*std::exchange(owner_, std::nullopt));
  if (has_own) return;
  shown_ = outline;
  Transform<D> place = {{}, outline.center};
  for (int i = 0; i < D; ++i) place.basis[i] = unit_axis<D>(i);
  owner_ = node.create_shape_owner(node);
  node.shape_owner_add_shape(*owner_, resource_for(outline));
  node.shape_owner_set_transform(*owner_, place);
}

template <int D>
Outline<D> default_outline(const CharacterDef<D>& settings, Vec<D> scale) {
  if constexpr (D == 2) {
    return {settings.shape, times(settings.size, scale)};
  } else {
    const double width = 2 * settings.radius;
    const bool is_capsule = settings.shape == CharacterShape3::capsule;
    const double height = is_capsule ? std::max(settings.height, width) : settings.height;
    return {settings.shape, times<3>({width, height, width}, scale), {0, height / 2, 0}};
  }
}

template <int D>
Outline<D> read_outline(gd::CollisionObject<D> node, Vec<D> scale, int height_axis,
                        Resources<D>& resources) {
  Outline<D> outline;
  std::optional<Box<D>> bounds;
  bool is_exact = true;
  visit_shapes<D>(node, [&](const OwnedShape<D>& owned) {
    if (owned.resource.template as<gd::SeparationRayShape<D>>()) {
      outline.warning = "Surefoot leaves out its separation ray. It climbs stairs without one.";
      return;
    }
    const Result<Shape<D>> shape = resources.shape(owned.resource, affine_of(owned.transform));
    if (!shape) {
      outline.warning =
          std::string("Surefoot leaves out one of its shapes: ") + shape.error().message;
      return;
    }
    const bool is_box = static_cast<bool>(owned.resource.template as<BoxResource<D>>());
    is_exact = !bounds && (is_box || is_round<D>(owned.resource));
    if (!bounds) {
      const bool is_square = is_box || (D == 2 && !is_exact);
      outline.kind = is_square ? ShapeKind<D>::box : ShapeKind<D>::capsule;
      outline.owner = node.shape_owner_get_owner(owned.owner).id();
    }
    bounds = merged(bounds.value_or(shape->bounds()), shape->bounds());
  });
  outline.is_solid = bounds.has_value();
  if (!bounds) return outline;
  outline.center = (bounds->min + bounds->max) / 2;
  outline.size = times(bounds->max - bounds->min, scale);
  std::swap(outline.size[1], outline.size[height_axis]);
  if constexpr (D == 3)
    is_exact &= std::abs(outline.size.x - outline.size.z) <= outline.size.x / 100;
  if (!is_exact) {
    outline.warning = std::string("Surefoot moves it as one upright ") +
                      (outline.kind == ShapeKind<D>::box ? "box" : "capsule") +
                      (D == 2 ? " around its shapes" : " that is as deep as it is wide") +
                      ". For an exact fit, give it one capsule, ball or box.";
  }
  return outline;
}

template <int D>
void set_outline(CharacterDef<D>& def, const Outline<D>& outline) {
  def.shape = outline.kind;
  const double height = std::max(outline.size.y, least_size);
  if constexpr (D == 2) {
    def.size = {std::max(outline.size.x, least_size), height};
    if (def.shape == CharacterShape2::circle) def.shape = CharacterShape2::capsule;
  } else {
    def.radius = std::max(std::min(outline.size.x, outline.size.z), least_size) / 2;
    def.height = height;
    if (def.shape == CharacterShape3::capsule && height < 2 * def.radius) {
      const bool is_ball = height > 2 * def.radius * (1 - 10 * scale_rounding);
      if (is_ball) def.height = 2 * def.radius;
      if (!is_ball) def.shape = CharacterShape3::ellipsoid;
    }
  }
}

#define SUREFOOT_INSTANTIATE(D)                                                         \
  template class DefaultShape<D>;                                                       \
  template Outline<D> default_outline(const CharacterDef<D>&, Vec<D>);                  \
  template Outline<D> read_outline(gd::CollisionObject<D>, Vec<D>, int, Resources<D>&); \
  template void set_outline(CharacterDef<D>&, const Outline<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::godot
