// The player's buildings, from above.
#include <algorithm>
#include <cmath>

#include "zombeesh/art/generator.hpp"

namespace zombeesh {
namespace {

constexpr Paint concrete = rgb(0xa9adb0), steel = rgb(0x59626e), timber = rgb(0xb98a52);
constexpr Paint our_blue = rgb(0x3f7fd0), warning = rgb(0xf0c030), soot = rgb(0x1c1e22);

constexpr Vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

void paint_stripes(Canvas& canvas, const Sdf& area, double stripes) {
  canvas.fill(area, soot);
  canvas.fill(
      [&](Vec2 p) {
        const double along = (p.x + p.y + 4) * stripes;
        return std::max(area(p),
                        (std::abs(along - static_cast<int>(along) - 0.5) - 0.25) / stripes);
      },
      warning);
}

// A roof of ribbed sheets, with its ridge along X.
void paint_roof(Canvas& canvas, Vec2 center, Vec2 half, Paint paint) {
  canvas.fill(rounded_box(center + Vec2{0.03, 0.04}, half), soot.faded(0.4), 0.03);
  canvas.solid(rounded_box(center, half), paint, 0.03);
  canvas.fill(rounded_box(center + Vec2{0, half.y / 2}, {half.x, half.y / 2}), soot.faded(0.22));
  for (int rib = 1; rib * 0.12 < 2 * half.x - 0.04; ++rib) {
    canvas.fill(rounded_box({center.x - half.x + rib * 0.12, center.y}, {0.008, half.y}, 0),
                soot.faded(0.22));
  }
  canvas.solid(rounded_box(center, {half.x, 0.022}), paint.lit(1.25), 0.02);
}

void paint_barriers(Canvas& canvas) {
  begin_sprite(canvas, art::fence);
  canvas.solid(capsule({-0.66, -0.66}, {0.66, 0.66}, 0.13), timber.lit(0.85));
  canvas.solid(capsule({0.66, -0.66}, {-0.66, 0.66}, 0.13), timber);
  canvas.solid(disc({}, 0.2), steel.lit(1.5));
  canvas.grain(0.08, 6);

  begin_sprite(canvas, art::fence_rail);
  canvas.solid(capsule({-0.85, 0}, {0.85, 0}, 0.12), timber.lit(0.7));
  for (const double x : {-0.45, 0.0, 0.45}) canvas.fill(annulus({x, 0}, 0.36, 0.03), rgb(0xd0d6dc));

  begin_sprite(canvas, art::wall);
  canvas.solid(rounded_box({}, {0.97, 0.97}, 0.08), concrete, 0.34);
  canvas.fill(rounded_box({}, {0.56, 0.56}, 0.06), concrete.lit(1.1));
  canvas.grain(0.05, 4);

  for (const bool open : {false, true}) {
    begin_sprite(canvas, open ? art::open_gate : art::gate);
    canvas.fill(rounded_box({}, {0.97, 0.5}), soot.faded(0.45));
    if (!open) {
      canvas.solid(rounded_box({}, {0.9, 0.62}), our_blue, 0.2);
      paint_stripes(canvas, rounded_box({}, {0.8, 0.24}), 1.6);
    }
    for (const double x : {-0.86, 0.86})
      canvas.solid(rounded_box({x, 0}, {0.11, 0.9}, 0.06), our_blue.lit(1.2));
  }
}

void paint_guns(Canvas& canvas) {
  begin_sprite(canvas, art::tower);
  canvas.solid(rounded_box({}, {0.93, 0.93}, 0.3), concrete.lit(0.85), 0.2);
  for (const Vec2 corner : corners) canvas.solid(disc(corner * 0.66, 0.07), steel, 0.05);
  canvas.solid(disc({}, 0.66), steel.lit(0.7));
  canvas.grain(0.05, 6);

  begin_sprite(canvas, art::tower_gun);
  canvas.fill(disc({}, 0.5), soot.faded(0.4), 0.12);
  for (const double y : {-0.12, 0.12}) {
    canvas.solid(rounded_box({0.55, y}, {0.4, 0.05}), steel, 0.05);
    canvas.solid(rounded_box({0.86, y}, {0.09, 0.07}), steel.lit(0.6), 0.05);
  }
  canvas.solid(rounded_box({-0.04, 0}, {0.44, 0.38}, 0.24), our_blue, 0.2);
  canvas.solid(disc({-0.12, 0}, 0.17), our_blue.lit(1.35), 0.08);

  begin_sprite(canvas, art::mortar);
  canvas.fill(rounded_box({}, {0.9, 0.9}, 0.5), rgb(0x4a3c2c));
  for (int bag = 0; bag < 12; ++bag) {
    const surefoot::Rotation2 turn = surefoot::rotation(bag * 30.0);
    canvas.solid(capsule(turn * Vec2{0.78, -0.09}, turn * Vec2{0.78, 0.09}, 0.15), rgb(0xcdb884),
                 0.14);
  }
  canvas.solid(disc({}, 0.44), steel.lit(0.8));
  canvas.grain(0.06, 8);

  begin_sprite(canvas, art::mortar_tube);
  canvas.solid(rounded_box({-0.1, 0}, {0.16, 0.42}, 0.06), our_blue);
  canvas.solid(capsule({-0.2, 0}, {0.36, 0}, 0.22), steel.lit(1.3), 0.22);
  canvas.solid(oval({0.42, 0}, {0.2, 0.26}), rgb(0xe08a30));
  canvas.fill(oval({0.44, 0}, {0.12, 0.17}), soot);
}

void paint_houses(Canvas& canvas) {
  begin_sprite(canvas, art::barracks);
  canvas.solid(rounded_box({}, {0.97, 0.97}, 0.06), concrete.lit(0.7), 0.05);
  paint_roof(canvas, {0, -0.2}, {0.88, 0.68}, our_blue);
  paint_roof(canvas, {0, 0.7}, {0.3, 0.2}, steel.lit(1.4));
  for (const double x : {-0.74, -0.52, 0.62})
    canvas.solid(rounded_box({x, 0.72}, {0.09, 0.12}), timber, 0.04);
  for (const double y : {-0.62, -0.46}) {
    for (const double x : {-0.2, 0.2})
      canvas.fill(capsule({0, y}, {x, y + 0.14}, 0.035), rgb(0xffffff));
  }
  canvas.grain(0.04, 7);

  begin_sprite(canvas, art::workshop);
  canvas.solid(rounded_box({}, {0.97, 0.97}, 0.06), concrete.lit(0.6), 0.05);
  paint_roof(canvas, {-0.24, 0}, {0.64, 0.88}, rgb(0xd08a3c));
  for (int piece = 0; piece < 16; ++piece) {
    const Vec2 at = {0.56 + 0.24 * random_fraction(piece, 1),
                     0.85 * random_fraction(piece, 2) - 0.05};
    const Vec2 half = surefoot::rotation(360 * random_fraction(piece, 3)) * Vec2{0.07, 0};
    canvas.solid(capsule(at - half, at + half, 0.04),
                 mix(concrete, rgb(0x9a5230), random_fraction(piece, 4)), 0.04);
  }
  canvas.solid(disc({0.66, -0.58}, 0.22), rgb(0x9c4a38));
  canvas.fill(disc({0.66, -0.58}, 0.12), soot);
  canvas.grain(0.06, 7);

  begin_sprite(canvas, art::base);
  canvas.solid(rounded_box({}, {0.98, 0.98}, 0.1), concrete.lit(0.8), 0.08);
  for (const double y : {-0.87, 0.87}) paint_stripes(canvas, rounded_box({0, y}, {0.4, 0.045}), 6);
  canvas.fill(rounded_box({0.03, 0.04}, {0.76, 0.76}, 0.2), soot.faded(0.45), 0.04);
  canvas.solid(rounded_box({}, {0.74, 0.74}, 0.2), our_blue, 0.14);
  for (const Vec2 corner : corners) {
    canvas.solid(disc(corner * 0.73, 0.21), concrete.lit(1.1), 0.08);
    canvas.solid(disc(corner * 0.73, 0.1), steel, 0.05);
  }
  canvas.solid(disc({}, 0.48), steel.lit(0.75), 0.04);
  canvas.fill(annulus({}, 0.39, 0.018), warning);
  for (const double x : {-0.14, 0.14})
    canvas.fill(rounded_box({x, 0}, {0.04, 0.22}), rgb(0xffffff));
  canvas.fill(rounded_box({}, {0.14, 0.04}), rgb(0xffffff));
  canvas.grain(0.035, 9);
}

void paint_supplies(Canvas& canvas) {
  begin_sprite(canvas, art::barrel);
  canvas.solid(disc({}, 0.9), rgb(0xd8402c), 0.3);
  canvas.fill(annulus({}, 0.66, 0.04), soot.faded(0.5));
  canvas.fill(disc({0, 0.12}, 0.28), warning);
  for (const double x : {-0.16, 0.16}) canvas.fill(capsule({x, 0.05}, {0.03, -0.4}, 0.07), warning);
  canvas.fill(disc({0, 0.18}, 0.12), rgb(0xd8402c));

  begin_sprite(canvas, art::crate);
  canvas.solid(rounded_box({}, {0.8, 0.8}, 0.06), rgb(0xe0b050), 0.16);
  canvas.solid(rounded_box({}, {0.55, 0.55}), rgb(0xb08034), 0.05);
  for (const double y : {-0.52, 0.52})
    canvas.solid(capsule({-0.52, y}, {0.52, -y}, 0.08), rgb(0xe0b050));
}

}  // namespace

void paint_buildings(Canvas& canvas) {
  paint_barriers(canvas);
  paint_guns(canvas);
  paint_houses(canvas);
  paint_supplies(canvas);
}

}  // namespace zombeesh
