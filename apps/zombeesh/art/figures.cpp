// Zombies and soldiers, from above.
#include "zombeesh/art/generator.hpp"

namespace zombeesh {
namespace {

struct Physique {
  Paint skin, clothes;
  double shoulders, arms, head;
};

// The shadow is part of the sprite, so that a horde needs no second quad for each zombie.
void paint_shadow(Canvas& canvas) { canvas.fill(disc({}, 0.56), Paint{}.faded(0.26), 0.2); }

void paint_feet(Canvas& canvas, double stride) {
  for (const double side : {-1.0, 1.0}) {
    canvas.solid(oval({side * stride * 0.3 - 0.05, side * 0.22}, {0.24, 0.13}), rgb(0x38302c));
  }
}

void paint_zombie(Canvas& canvas, const Physique& physique, double stride) {
  paint_shadow(canvas);
  paint_feet(canvas, stride);
  for (const double side : {-1.0, 1.0}) {
    const Vec2 shoulder = {0, side * (physique.shoulders - 0.12)};
    const Vec2 hand = {0.64 - side * stride * 0.12,
                       side * (physique.shoulders - 0.2) + stride * 0.04};
    canvas.solid(capsule(shoulder, hand, physique.arms), physique.skin);
    canvas.fill(disc(hand + Vec2{0.03, 0}, physique.arms * 0.7), rgb(0xa82c24).faded(0.7));
  }
  canvas.solid(ragged(oval({-0.08, 0}, {0.33, physique.shoulders}), 0.03, 7, 3), physique.clothes,
               0.2);
  canvas.fill(ragged(disc({-0.16, 0.3}, 0.11), 0.05, 9, 4), rgb(0x701c1a));
  const Vec2 head = {0.1, stride * 0.05};
  canvas.solid(disc(head, physique.head), physique.skin.lit(1.12), 0.18);
  canvas.fill(ragged(disc(head + Vec2{-0.1, -0.09}, 0.07), 0.04, 11, 5), rgb(0xb85858));
}

void paint_soldier(Canvas& canvas, Paint uniform, double bore, double stride) {
  paint_shadow(canvas);
  paint_feet(canvas, stride);
  canvas.solid(rounded_box({-0.34, 0}, {0.17, 0.3}, 0.1), rgb(0x6e5f42));
  canvas.solid(capsule({0.1, 0.16}, {0.9 - bore, 0.08}, bore), rgb(0x3c4048), 0.05);
  canvas.solid(capsule({0, -0.38}, {0.52, 0}, 0.1), uniform.lit(0.85));
  canvas.solid(capsule({0, 0.4}, {0.3, 0.24}, 0.1), uniform.lit(0.85));
  canvas.solid(disc({0.55, 0.03}, 0.08), rgb(0xe8b890));
  canvas.solid(oval({-0.06, 0}, {0.26, 0.52}), uniform.lit(0.85), 0.2);
  canvas.solid(disc({0.02, 0}, 0.27), uniform.lit(1.15), 0.22);
  canvas.fill(capsule({-0.14, 0}, {0.18, 0}, 0.035), rgb(0xffffff).faded(0.85));
}

}  // namespace

void paint_figures(Canvas& canvas) {
  constexpr double strides[art::zombie_frames] = {-1, -0.1, 1, 0.1};
  const std::pair<Art, Physique> zombies[] = {
      {art::walker, {rgb(0xbcdc98), rgb(0x8f9a94), 0.52, 0.11, 0.27}},
      {art::runner, {rgb(0xe8dcbc), rgb(0xd8603c), 0.44, 0.085, 0.24}},
      {art::brute, {rgb(0xd0a4dc), rgb(0x8656a4), 0.66, 0.18, 0.2}}};
  for (const auto& [first, physique] : zombies) {
    for (int frame = 0; frame < art::zombie_frames; ++frame) {
      begin_sprite(canvas, first.frame(frame));
      paint_zombie(canvas, physique, strides[frame]);
    }
  }
  for (int frame = 0; frame < art::soldier_frames; ++frame) {
    begin_sprite(canvas, art::rifleman.frame(frame));
    paint_soldier(canvas, rgb(0x3f86e0), 0.05, frame * 2 - 1);
    begin_sprite(canvas, art::grenadier.frame(frame));
    paint_soldier(canvas, rgb(0x22b0b8), 0.11, frame * 2 - 1);
  }

  begin_sprite(canvas, art::corpse);
  canvas.fill(ragged(oval({}, {0.72, 0.5}), 0.16, 4, 8), rgb(0x4e1412).faded(0.8));
  for (const Vec2 limb : {Vec2{0.62, -0.5}, {0.2, 0.62}}) {
    canvas.fill(capsule({0.2, limb.y / 3}, limb, 0.08), rgb(0x6d7a58));
    canvas.fill(capsule({-0.2, limb.y / 5}, {-0.78, limb.y / 2}, 0.1), rgb(0x322a28));
  }
  canvas.fill(oval({}, {0.36, 0.27}), rgb(0x4a3a42));
  canvas.fill(disc({0.5, 0.04}, 0.18), rgb(0x6d7a58));
}

}  // namespace zombeesh
