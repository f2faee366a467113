#include "character/node_settings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <surefoot/scene.hpp>

#include "mirror/collision_object.hpp"

namespace surefoot::godot {
namespace {

// Godot too allows about this many degrees more than `floor_max_angle`, for rounding.
constexpr double slope_allowance = 0.5;

// Rounded to a thousandth of a degree, so that the float of 45 degrees gives exactly 45.5.
double slope_of(double floor_max_angle) {
  const double degrees = std::round(floor_max_angle * 180'000 / std::numbers::pi) / 1000;
  return std::clamp(degrees + slope_allowance, 0.0, 89.0);
}

}  // namespace

template <int D>
NodeSettings<D> read_node_settings(gd::CharacterBody<D> node, const Affine<D>& transform,
                                   const NodeSettings<D>& last) {
  NodeSettings<D> now = last;
  now.layers = layers_of<D>(node);
  now.mask = static_cast<std::uint32_t>(node.get_collision_mask());
  now.is_floating = node.get_motion_mode() == gd::CharacterBody<D>::motion_mode_floating;
  now.up = now.is_floating ? -default_down<D> : Vec<D>(node.get_up_direction());
  now.floor_max_angle = node.get_floor_max_angle();
  now.constant_speed = node.is_floor_constant_speed_enabled();
  now.height_axis = 1;
  for (int i = 0; i < D; ++i) {
    const double scale = std::sqrt(dot(transform.axes[i], transform.axes[i]));
    if (std::abs(scale - last.scale[i]) > 10 * scale_rounding * scale) {
      now.scale[i] = std::abs(scale - 1) < 10 * scale_rounding ? 1 : scale;
    }
    constexpr double within_30_degrees = 0.866;
    if (!now.is_floating && std::abs(dot(transform.axes[i], now.up)) > within_30_degrees * scale) {
      now.height_axis = i;
    }
  }
  return now;
}

template <int D>
CharacterDef<D> default_settings() {
  CharacterDef<D> def;
  if constexpr (D == 2) {
    def = def.scaled(16);
    def.gravity = 980;  // Godot's default.
    def.step = -1;
  }
  return def;
}

template <int D>
CharacterDef<D> combined(CharacterDef<D> def, const NodeSettings<D>& node,
                         const Outline<D>& outline) {
  set_outline(def, outline);
  def.layers = outline.is_solid ? node.layers : 0;
  def.mask = outline.is_solid ? node.mask : 0;
  def.up = node.up;
  def.slope = slope_of(node.floor_max_angle);
  def.constant_speed = node.constant_speed;
  if constexpr (D == 2) {
    const CharacterDef2 standard;
    if (def.step < 0) def.step = def.size.y * (standard.step / standard.size.y);
    // In the core, no gravity means a top-down game.
    def.gravity = node.is_floating ? 0 : std::max(def.gravity, 1e-9);
  }
  if (node.driver == Driver::script) {
    def.feel.acceleration = unlimited;
    def.feel.air_control = 1;
    def.keep_platform_velocity = false;  // It is added to `velocity` instead, as in Godot.
  }
  return def;
}

#define SUREFOOT_INSTANTIATE(D)                                                       \
  template NodeSettings<D> read_node_settings(gd::CharacterBody<D>, const Affine<D>&, \
                                              const NodeSettings<D>&);                \
  template CharacterDef<D> default_settings();                                        \
  template CharacterDef<D> combined(CharacterDef<D>, const NodeSettings<D>&, const Outline<D>&);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::godot
