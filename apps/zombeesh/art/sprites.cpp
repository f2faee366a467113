// The sprite sheet, with its effects and icons.
#include <algorithm>
#include <cmath>

#include "zombeesh/art/generator.hpp"

namespace zombeesh {
namespace {

constexpr Paint white = rgb(0xffffff);

Vec2 polar(double degrees, double reach) { return surefoot::rotation(degrees) * Vec2{reach, 0}; }

void paint_effects(Canvas& canvas) {
  begin_sprite(canvas, art::glow);
  canvas.fill(disc({}, 0.5), white, 0.45);
  begin_sprite(canvas, art::disc);
  canvas.fill(disc({}, 0.85), white);
  begin_sprite(canvas, art::ring);
  canvas.fill(annulus({}, 0.82, 0.06), white);
  begin_sprite(canvas, art::box_shadow);
  canvas.fill(rounded_box({}, {0.75, 0.75}, 0.2), white, 0.16);

  begin_sprite(canvas, art::flash);
  canvas.fill(oval({0.1, 0}, {0.8, 0.2}), white, 0.06);
  for (const double angle : {-50.0, 50.0}) {
    canvas.fill(capsule({-0.5, 0}, Vec2{-0.5, 0} + polar(angle, 0.65), 0.08), white, 0.06);
  }

  begin_sprite(canvas, art::smoke);
  canvas.fill(ragged(disc({}, 0.56), 0.16, 3, 2), white, 0.22);
  canvas.grain(0.1, 3);

  begin_sprite(canvas, art::tracer);
  canvas.shade([](Vec2 p) {
    return white.faded(smoothstep(-0.9, 0.7, p.x) * smoothstep(0.9, 0.8, p.x) *
                       smoothstep(0.8, 0.2, std::abs(p.y)));
  });

  begin_sprite(canvas, art::arrow);
  for (const double y : {-0.55, 0.55}) canvas.fill(capsule({-0.35, y}, {0.45, 0}, 0.2), white);

  for (int frame = 0; frame < art::splat_frames; ++frame) {
    begin_sprite(canvas, art::splat.frame(frame));
    canvas.fill(ragged(disc({}, 0.36), 0.2, 4, frame), white);
    for (int drop = 0; drop < 9; ++drop) {
      const Vec2 at =
          polar(360 * random_fraction(drop, frame), 0.4 + 0.36 * random_fraction(drop, frame + 9));
      canvas.fill(disc(at, 0.04 + 0.07 * random_fraction(drop, frame + 5)), white);
    }
  }
}

void paint_debris(Canvas& canvas) {
  begin_sprite(canvas, art::shell);
  canvas.solid(oval({}, {0.75, 0.5}), rgb(0x50555c), 0.4);

  begin_sprite(canvas, art::rubble);
  canvas.fill(ragged(disc({}, 0.66), 0.14, 4, 1), rgb(0x201c1a).faded(0.55), 0.14);
  for (int stone = 0; stone < 14; ++stone) {
    const Vec2 at = polar(360 * random_fraction(stone, 1), 0.68 * random_fraction(stone, 2));
    canvas.solid(rounded_box(at, Vec2{0.05, 0.04} * (1 + 1.5 * random_fraction(stone, 3))),
                 rgb(0x85807a).lit(0.6 + 0.5 * random_fraction(stone, 4)));
  }

  begin_sprite(canvas, art::lair);
  canvas.fill(ragged(disc({}, 0.7), 0.12, 5, 3), rgb(0x35202c).faded(0.85), 0.14);
  for (int pit = 0; pit < 7; ++pit) {
    const Vec2 at = pit == 0 ? Vec2{} : polar(pit * 60 + 30 * random_fraction(pit, 1), 0.5);
    const double radius = pit == 0 ? 0.24 : 0.07 + 0.05 * random_fraction(pit, 2);
    canvas.solid(ragged(disc(at, radius + 0.04), 0.025, 14, pit), rgb(0x5a4038), 0.05);
    canvas.fill(ragged(disc(at, radius), 0.02, 14, pit), rgb(0x0c0808), 0.02);
    canvas.fill(disc(at, radius / 2), rgb(0x90d030).faded(0.4), radius / 2);
  }
  for (int bone = 0; bone < 24; ++bone) {
    const Vec2 at = polar(360 * random_fraction(bone, 5), 0.33 + 0.45 * random_fraction(bone, 6));
    canvas.fill(capsule(at, at + polar(360 * random_fraction(bone, 7), 0.06), 0.008),
                rgb(0xd8d0b8));
  }
}

void paint_icons(Canvas& canvas) {
  begin_sprite(canvas, art::flag);
  canvas.solid(rounded_box({0.3, -0.48}, {0.42, 0.3}), rgb(0x58d868));
  canvas.solid(capsule({-0.12, -0.8}, {-0.12, 0.8}, 0.06), white);

  begin_sprite(canvas, art::scrap);
  const Sdf cog = [](Vec2 p) {
    double gap = annulus({}, 0.46, 0.19)(p);
    for (int tooth = 0; tooth < 8; ++tooth) {
      gap =
          std::min(gap, rounded_box({0.68, 0}, {0.18, 0.14})(surefoot::rotation(tooth * 45.0) * p));
    }
    return gap;
  };
  canvas.solid(cog, rgb(0xf4c84a), 0.15);

  begin_sprite(canvas, art::upgrade);
  for (const double x : {-0.52, 0.0, 0.52}) {
    canvas.solid(oval({x, -0.3}, {0.18, 0.48}), rgb(0xd87a40), 0.15);
    canvas.solid(rounded_box({x, 0.28}, {0.19, 0.5}), rgb(0xf0cc58), 0.15);
  }

  begin_sprite(canvas, art::demolish);
  for (const double y : {-0.58, 0.58})
    canvas.fill(capsule({-0.58, y}, {0.58, -y}, 0.17), rgb(0xe85848));

  begin_sprite(canvas, art::skull);
  canvas.solid(
      [](Vec2 p) {
        return std::min(disc({0, -0.18}, 0.64)(p), rounded_box({0, 0.5}, {0.36, 0.3}, 0.1)(p));
      },
      rgb(0xf0ead8), 0.2);
  for (const double x : {-0.27, 0.27}) {
    canvas.fill(disc({x, -0.08}, 0.19), rgb(0x281414));
    canvas.fill(capsule({x / 2, 0.52}, {x / 2, 0.8}, 0.035), rgb(0x281414));
  }
  canvas.fill(oval({0, 0.25}, {0.07, 0.11}), rgb(0x281414));
}

}  // namespace

void write_sprites(const std::filesystem::path& folder) {
  Canvas canvas(sheet_columns * sheet_unit, sheet_rows * sheet_unit);
  paint_figures(canvas);
  paint_buildings(canvas);
  paint_effects(canvas);
  paint_debris(canvas);
  paint_icons(canvas);
  canvas.save_png(folder / "sprites.png");
}

}  // namespace zombeesh
