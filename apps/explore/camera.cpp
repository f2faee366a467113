#include "explore/camera.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::explore {
namespace {

double eased(double from, double to, double seconds, double lag) {
  return to + (from - to) * std::exp(-seconds / lag);
}

}  // namespace

void Camera::fly(const Buttons& buttons, double seconds) {
  const double up = (buttons.jump_held ? 1 : 0) - (buttons.crouch ? 1 : 0);
  const Vec3 offset = look.ahead() * buttons.ahead + look.right() * buttons.right + Vec3{0, up, 0};
  position += normalized(offset) * (fly_speed * (buttons.run ? 4 : 1) * seconds);
  for (int axis = 0; axis < 3; ++axis) {
    position[axis] = std::clamp(position[axis], -max_coordinate / 2, max_coordinate / 2);
  }
}

void Camera::follow(const World3& world, const CharacterDef3& def, double eye_offset,
                    double seconds) {
  const double wanted = def.height * eye_fraction;
  eye_height = eye_height > 0 ? eased(eye_height, wanted, seconds, 0.06) : wanted;
  // Sweep up from the middle of the body, which is always free. Smoothed eyes that lag behind a
  // crouch could be in the ceiling.
  const double clearance = std::min(def.radius, def.height / 2) * 0.4;
  const Vec3 middle = def.position + Vec3{0, def.height / 2, 0};
  const Vec3 neck = {0, eye_height + eye_offset - def.height / 2, 0};
  position = middle + neck * camera_reach(world, middle, neck, clearance);
  if (!third_person) return;

  // Sweep out over the shoulder, so that the hero does not hide its target, and then back. With one
  // diagonal sweep, a wall beside the hero would pull the camera in. Each part snaps in and eases
  // out.
  const auto extend = [&](double& fraction, Vec3 offset, double room) {
    const double reach = camera_reach(world, position, offset, room);
    fraction = std::min(reach, eased(fraction, reach, seconds, 0.2));
    position += offset * fraction;
  };
  extend(shoulder, (look.right() + Vec3{0, 0.6, 0}) * (1.8 * def.radius), clearance * 0.9);
  extend(boom, look.ahead() * (-12.6 * def.radius), clearance * 0.8);
}

void Camera::look_at(const World3& world, Vec3 spot, double height) {
  const double clearance = height / 20;
  const Vec3 above = spot + Vec3{0, height / 4, 0};
  double best = -1;
  for (const double rise : {1.2, 0.5, 2.4}) {
    for (int heading = 0; heading < 360; heading += 30) {
      const Vec3 offset = (forward(heading) * 2.5 + Vec3{0, rise, 0}) * height;
      const double reach = camera_reach(world, above, offset, clearance);
      const Vec3 place = above + offset * reach;
      // Prefer a place over a floor as high as the spot's, so that switching to walking is safe.
      const bool safe =
          static_cast<bool>(world.cast_ray_any({place, {0, -1, 0}, place.y - spot.y + height / 2}));
      const double score = reach + (safe ? 0.4 : 0);
      if (score <= best) continue;
      best = score;
      position = place;
    }
  }
  flying = true;
  look = Look::toward(spot - position);
}

Vec3 Camera::feet(const World3& world, double height) const {
  const double below = position.y - height * eye_fraction;
  const Found<double> floor = world.floor_height(position);
  return {position.x, floor ? std::max(*floor, below) : below, position.z};
}

}  // namespace surefoot::app::explore
