#include "soak/scene_volume.hpp"

namespace surefoot::app::soak {
namespace {

// Below this, a component of a unit vector is rounding error.
constexpr double direction_epsilon = 1e-9;

double sign_of(double x) { return std::abs(x) < direction_epsilon ? 0 : std::copysign(1.0, x); }

// A rotation that makes the Y axis parallel to `up`.
Rotation2 upright_along(Vec2 up) { return {-up.y, up.x}; }
Rotation3 upright_along(Vec3 up) {
  if (up.y < 0) up = -up;
  const double size = std::sqrt(2 + 2 * up.y);
  return {up.z / size, 0, -up.x / size, (1 + up.y) / size};
}

}  // namespace

template <int D>
Volume<D>::Volume(const CharacterDef<D>& def) : up_(def.up), turn_(upright_along(def.up)) {
  if constexpr (D == 2) {
    radius_ = def.size.x / 2;
    half_height_ = def.size.y / 2;
    if (def.shape == CharacterShape2::box) form_ = Form::box;
  } else {
    radius_ = def.radius;
    half_height_ = def.height / 2;
    if (def.shape == CharacterShape3::ellipsoid) form_ = Form::ellipsoid;
    if (def.shape == CharacterShape3::box)
      form_ = up_ == default_up<3> ? Form::box : Form::cylinder;
    if (form_ == Form::cylinder) shape_ = Cylinder{{}, radius_, def.height};
  }
  const Vec<D> half = extents<D>(radius_, half_height_, radius_);
  const Vec<D> end = extents<D>(0, half_height_ - radius_, 0);
  if (form_ == Form::capsule) shape_ = Capsule<D>{-end, end, radius_};
  if (form_ == Form::box) shape_ = Box<D>{-half, half};
  if (form_ == Form::ellipsoid) shape_ = Oval<D>{{}, half};
  reach_ = inflated(shape_at({}).bounds(), uncertainty()).max;
}

template <int D>
Vec<D> Volume<D>::support(Vec<D> direction) const {
  const double rise = dot(direction, up_);
  Vec<D> horizontal = direction - up_ * rise;
  if (form_ == Form::capsule) {
    return up_ * (sign_of(rise) * (half_height_ - radius_)) + direction * radius_;
  }
  if (form_ == Form::ellipsoid) {
    const Vec<D> point =
        horizontal * (radius_ * radius_) + up_ * (rise * half_height_ * half_height_);
    return point / std::sqrt(dot(point, direction));
  }
  if (D == 3 && form_ == Form::box) {
    for (int axis = 0; axis < D; ++axis) horizontal[axis] = sign_of(horizontal[axis]);
  } else {
    const double size = magnitude(horizontal);
    horizontal = size < direction_epsilon ? Vec<D>{} : horizontal / size;
  }
  return horizontal * radius_ + up_ * (sign_of(rise) * half_height_);
}

template class Volume<2>;
template class Volume<3>;

}  // namespace surefoot::app::soak
