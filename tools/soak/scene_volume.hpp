// The space that a character takes up, worked out from its settings alone.
#pragma once

#include <cstdint>

#include <surefoot/character.hpp>
#include <surefoot/shape.hpp>

#include "soak/scene_math.hpp"

namespace surefoot::app::soak {

/// Round the character's middle. `up` must have length 1, and a capsule must stand upright.
template <int D>
class Volume {
 public:
  Volume() = default;
  explicit Volume(const CharacterDef<D>& def);

  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] double half_height() const { return half_height_; }
  [[nodiscard]] bool is_box() const { return form_ == Form::box || form_ == Form::cylinder; }
  /// The API does not say which way a 3D box faces once `up` is turned. Such a box is taken as the
  /// cylinder within it, which is not exact.
  [[nodiscard]] bool is_exact() const { return form_ != Form::cylinder; }
  /// The character reaches no further than this beyond its volume.
  [[nodiscard]] double uncertainty() const { return is_exact() ? 0 : radius_ / 2; }

  /// From what `CharacterState::position` means to the middle.
  [[nodiscard]] Vec<D> middle_of(Vec<D> position) const {
    return D == 2 ? position : position + up_ * half_height_;
  }
  /// Its furthest point along a unit direction; of a flat side, the middle.
  [[nodiscard]] Vec<D> support(Vec<D> direction) const;
  /// They hold all of the character, even if it is not exact.
  [[nodiscard]] Box<D> bounds_at(Vec<D> middle) const { return {middle - reach_, middle + reach_}; }
  [[nodiscard]] double bounding_radius() const { return length(reach_); }
  [[nodiscard]] Shape<D> shape_at(Vec<D> middle) const { return shape_.placed({middle, turn_}); }

 private:
  enum class Form : std::uint8_t { capsule, box, ellipsoid, cylinder };

  Form form_ = Form::capsule;
  double radius_ = 0, half_height_ = 0;
  Vec<D> up_, reach_;
  Rotation<D> turn_;
  Shape<D> shape_;
};

}  // namespace surefoot::app::soak
