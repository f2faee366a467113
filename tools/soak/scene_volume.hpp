// The space that a character takes up, worked out from its settings alone.
#pragma once

#include <cstdint>

#include <surefoot/character.hpp>
#include <surefoot/shape.hpp>

#include "soak/vector_math.hpp"

namespace surefoot::app::soak {

/// Centred on the character's middle. `up` must have length 1, and a capsule must stand upright.
template <int D>
class Volume {
 public:
  Volume() = default;
  explicit Volume(const CharacterDef<D>& def);

  [[nodiscard]] double radius() const { return radius_; }
  [[nodiscard]] double half_height() const { return half_height_; }
  [[nodiscard]] bool is_box() const { return form_ == Form::box || form_ == Form::cylinder; }
  /// The API does not say which way a 3D box faces once `up` is turned. Such a box is approximated
  /// by its inscribed cylinder.
  [[nodiscard]] bool is_exact() const { return form_ != Form::cylinder; }
  /// The character reaches no further than this beyond its volume.
  [[nodiscard]] double uncertainty() const { return is_exact() ? 0 : radius_ / 2; }

  /// Converts a `CharacterState::position` to the character's middle.
  [[nodiscard]] Vec<D> middle_of(Vec<D> position) const {
    return D == 2 ? position : position + up_ * half_height_;
  }
  /// The furthest point along a unit direction; on a flat side, the middle of that side.
  [[nodiscard]] Vec<D> support(Vec<D> direction) const;
  /// The bounds contain the whole character, even if the volume is not exact.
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
