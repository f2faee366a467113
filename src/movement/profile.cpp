#include "movement/profile.hpp"

#include "base/float_env.hpp"
#include "fields/checks.hpp"
#include "shapes/shape_queries.hpp"

namespace surefoot {
namespace detail::movement {
namespace {

Extent<2> extent_of(const CharacterDef2& def) {
  const Vec2 half = def.size / 2;
  const double round = min(half.x, half.y);
  const Vec2 end = half - splat<2>(round);
  const Shape2 centred = def.shape == CharacterShape2::box ? Shape2(Box2{-half, half})
                                                           : Shape2(Capsule2{-end, end, round});
  const Vec2 feet = def.gravity > 0 ? def.up * -half.y : Vec2{};
  return {half.x, feet, centred.placed({{}, {-def.up.y, def.up.x}})};
}

Extent<3> extent_of(const CharacterDef3& def) {
  if (def.shape == CharacterShape3::capsule) {
    return {def.radius,
            {},
            Capsule3{def.up * def.radius, def.up * (def.height - def.radius), def.radius}};
  }
  const Vec3 half = {def.radius, def.height / 2, def.radius};
  const Shape3 centred =
      def.shape == CharacterShape3::box ? Shape3(Box3{-half, half}) : Shape3(Ellipsoid{{}, half});
  // The shortest turn from +Y to `up`.
  const Vec3 halfway = def.up + Vec3{0, 1, 0};
  const Vec3 h = norm_squared(halfway) > 1e-16 ? normalized(halfway) : Vec3{0, 0, 1};
  return {def.radius, {}, centred.placed({def.up * half.y, {h.z, 0, -h.x, h.y}})};
}

}  // namespace

template <int D>
Result<Profile<D>> Profile<D>::from(const CharacterDef<D>& def) {
  if (const Error error = check_fields(def)) return error;
  return Profile(def);
}

template <int D>
Profile<D>::Profile(const CharacterDef<D>& def) : def_(def) {
  // Settings that are read and set again must keep their bits.
  if (abs(norm_squared(def.up) - 1) > 1e-15) def_.up = normalized(def.up);
  const SineCosine slope = sine_cosine(def.slope);
  walkable_cosine_ = slope.cos - tolerance::slope_cosine;
  walkable_tangent_ = sqrt(1 - square(walkable_cosine_)) / walkable_cosine_;
  holding_sine_ = min(tolerance::holding_crease, walkable_tangent_ * walkable_cosine_);

  extent_ = extent_of(def_);
  sole_height_ = dot(feet(), up()) + radius() * tolerance::skin;
  foot_height_ = dot(feet(), up()) +
                 max(def.step + radius() * tolerance::step, radius() * tolerance::tread_room);
  solid_ = *as_convex(extent_.shape, {});
  bounds_ = detail::bounds(solid_);
  is_capsule_ = solid_.is_capsule();
  if (is_capsule_) {
    capsule_ = {solid_.points[0], solid_.points[1], solid_.radius};
    if (!is_top_down()) pivot_ = feet() + def_.up * solid_.radius;
  } else {
    const Vec<D> top = center(bounds_) * 2 - feet();
    capsule_ = {feet(), top, radius() * 1.5};  // Past a box's corners.
    pivot_ = feet();
  }
}

template class Profile<2>;
template class Profile<3>;

}  // namespace detail::movement

CharacterDef2 CharacterDef2::scaled(double units) const {
  return detail::in_default_float_env([&] { return detail::scaled_fields(*this, units); });
}

CharacterDef3 CharacterDef3::scaled(double units) const {
  return detail::in_default_float_env([&] { return detail::scaled_fields(*this, units); });
}

}  // namespace surefoot
