// The ground's tiles and the trees, with their Tiled tilesets.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "common/files.hpp"
#include "zombeesh/art/generator.hpp"

namespace zombeesh {
namespace {

// How far a point of a tile, from (0, 0) to (1, 1), is inside its patch. Outer corners are rounded.
double depth_in(unsigned mask, Vec2 p, double rounding) {
  double depth = 1;
  for (unsigned corner = 1; corner < 8; corner += 2) {
    const auto [right, down] = around[corner];
    const Vec2 gap = {right > 0 ? 1 - p.x : p.x, down > 0 ? 1 - p.y : p.y};
    const bool beside = (mask >> (right > 0 ? 2 : 6) & 1) != 0;
    const bool above_or_below = (mask >> (down > 0 ? 4 : 0) & 1) != 0;
    if (!beside) depth = std::min(depth, gap.x);
    if (!above_or_below) depth = std::min(depth, gap.y);
    if ((mask >> corner & 1) == 0) depth = std::min(depth, length(gap));
    if (!beside && !above_or_below && gap.x < rounding && gap.y < rounding) {
      depth = std::min(depth, rounding - distance(gap, {rounding, rounding}));
    }
  }
  return depth;
}

// Noise that differs for each variant in the middle of a tile, and is seamless at its sides.
double mottle(Vec2 p, int bumps, int variant) {
  const double middle = smoothstep(0, 0.3, std::min({p.x, p.y, 1 - p.x, 1 - p.y}));
  return std::lerp(noise(p * bumps, bumps, bumps), noise(p * bumps, 100 + variant), middle);
}

double roughness(Vec2 p, int variant) {
  return 0.5 * mottle(p, 4, variant) + 0.5 * mottle(p, 9, variant) + 0.6 * mottle(p, 20, variant);
}

double joints(double place, int count) {
  const double along = place * count;
  return smoothstep(0.07 * count, 0, std::abs(along - std::round(along)));
}

Paint patch_paint(Patch patch, unsigned mask, Vec2 p, int variant) {
  const double rough = roughness(p, variant);
  const double wobble = 0.6 * noise(p * 3, 5, 3) + 0.4 * noise(p * 8, 6, 8);
  const auto depth = [&](double rounding) { return depth_in(mask, p, rounding); };
  // 1 on a slope that faces the light, and -1 on one that faces away.
  const auto slope = [&](double rounding) {
    return (depth_in(mask, p + Vec2{0.006, 0.008}, rounding) - depth(rounding)) / 0.01;
  };
  const auto cliff = [&](Paint top) {
    const double in = depth(0.65) + 0.07 * wobble;
    const double light = 1 + (0.3 * slope(0.65) - 0.24 + 0.16 * wobble) * smoothstep(0.52, 0.4, in);
    return mix(Paint{}.faded(0.4 * smoothstep(-0.12, 0.1, in)), top.lit(light + 0.06 * rough),
               smoothstep(0.07, 0.12, in));
  };
  const auto roof = [&](Paint tiles) {
    const double light = 1 + (0.22 * slope(0.01) - 0.04) * smoothstep(0.99, 0.96, depth(0.01));
    const double rows = depth(0.01) < 0.9 ? joints(depth(0.01), 4) : 0;
    return tiles.lit((light + 0.03 * rough - 0.14 * rows) *
                     (0.55 + 0.45 * smoothstep(0.01, 0.07, depth(0.01))));
  };
  switch (patch) {
    case Patch::dry_grass:
      return rgb(0x6b7040)
          .lit(1 + 0.07 * rough)
          .faded(0.75 * smoothstep(0.05, 0.85, depth(1) + 0.12 * rough));
    case Patch::dirt:
      return rgb(0x7c6848)
          .lit(1 + 0.06 * rough)
          .faded(smoothstep(0.12, 0.7, depth(1) + 0.16 * rough));
    case Patch::asphalt:
      return mix(rgb(0x8c8a82), rgb(0x4c4d50), smoothstep(0.2, 0.25, depth(0.4)))
          .lit(1 + 0.045 * rough)
          .faded(smoothstep(0, 0.04, depth(0.4)));
    case Patch::paving:
      return rgb(0x7d796c)
          .lit(1 + 0.04 * rough + 0.06 * random_fraction(variant, 3) -
               0.16 * std::max(joints(p.x, 1), joints(p.y, 1)))
          .faded(smoothstep(0.03, 0.1, depth(0.3) + 0.04 * wobble));
    case Patch::water: {
      const double in = depth(0.8) + 0.05 * wobble;
      const Paint sea = mix(rgb(0x6aa0a0), rgb(0x356c84), smoothstep(0.16, 0.7, in))
                            .lit(1 + 0.04 * mottle(p, 5, variant));
      return mix(rgb(0x8f855c), sea, smoothstep(0.14, 0.2, in)).faded(smoothstep(-0.04, 0.07, in));
    }
    case Patch::deep_water:
      return rgb(0x285470)
          .lit(1 + 0.05 * mottle(p, 5, variant))
          .faded(smoothstep(0, 0.9, depth(1)));
    case Patch::rock:
      return cliff(rgb(0x77726a));
    case Patch::crag:
      return cliff(rgb(0x8f8a80));
    case Patch::brick: {
      const double mortar = std::max(joints(p.y, 4), joints(p.x + std::floor(p.y * 4) * 0.25, 2));
      const double light = 1 + (0.3 * slope(0.1) - 0.25) * smoothstep(0.2, 0.12, depth(0.1));
      return rgb(0x9a6a54)
          .lit(light + 0.1 * rough - 0.25 * mortar)
          .faded(smoothstep(0, 0.04, depth(0.1)));
    }
    case Patch::red_roof:
      return roof(rgb(0x93564a));
    case Patch::grey_roof:
      return roof(rgb(0x6c7480));
  }
  return {};
}

void paint_detail(Canvas& canvas, int number) {
  for (int i = 0; i < 5; ++i) {
    const Vec2 at =
        Vec2{random_fraction(i, number) - 0.5, random_fraction(i, number + 20) - 0.5} * 1.2;
    if (number < 4) {
      for (const double lean : {-0.14, 0.0, 0.14}) {
        canvas.fill(capsule(at, at + Vec2{lean, -0.24}, 0.03),
                    rgb(number % 2 == 0 ? 0x3a5430 : 0x6f8c4a));
      }
    } else if (number < 6) {
      canvas.fill(disc(at, 0.06), rgb(number == 4 ? 0xd8d4b8 : 0xc8b050));
    } else if (i < 3) {
      canvas.fill(disc(at + Vec2{0.03, 0.04}, 0.09), Paint{}.faded(0.25));
      canvas.fill(disc(at, 0.05 + 0.06 * random_fraction(i, 9)), rgb(0x868a74));
    }
  }
}

void paint_fitting(Canvas& canvas, int number) {
  const Paint road_paint = rgb(0xc8c4a8).faded(0.55);
  if (number == 0) canvas.fill(rounded_box({0, -0.9}, {1.1, 0.1}), road_paint);
  if (number == 1) canvas.fill(rounded_box({-0.9, 0}, {0.1, 1.1}), road_paint);
  if (number == 2) canvas.solid(rounded_box({}, {0.7, 0.5}), rgb(0x7898a8), 0.2);
  if (number == 3) {
    canvas.solid(rounded_box({}, {0.55, 0.55}), rgb(0x9a9690), 0.2);
    canvas.fill(disc({}, 0.3), rgb(0x303030));
  }
}

// The Wang set with which Tiled's terrain brush picks the edge tiles.
std::string terrain_set(int patch) {
  std::string xml = fmt::format(
      "  <wangset name=\"{0}\" type=\"mixed\" tile=\"{1}\">\n"
      "   <wangcolor name=\"{0}\" color=\"#ff8000\" tile=\"-1\" probability=\"1\"/>\n",
      patch_names[patch], first_patch_tile + patch * patch_tiles);
  for (int shape = 1; shape < patch_tiles; ++shape) {
    const unsigned mask = shape < edge_tiles ? edge_masks[shape] : 0xff;
    std::string sides;
    for (int i = 0; i < 8; ++i) sides += fmt::format("{}{}", i > 0 ? "," : "", mask >> i & 1);
    xml += fmt::format("   <wangtile tileid=\"{}\" wangid=\"{}\"/>\n",
                       first_patch_tile + patch * patch_tiles + shape, sides);
  }
  return xml + "  </wangset>\n";
}

void write_tileset(const std::filesystem::path& folder, const std::string& name, int side,
                   int columns, int rows, const std::string& before, const std::string& after) {
  surefoot::app::write_file(
      folder / (name + ".tsx"),
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<tileset version=\"1.10\" name=\"{0}\" tilewidth=\"{1}\" tileheight=\"{1}\" "
                  "tilecount=\"{2}\" columns=\"{3}\">\n"
                  "{4} <image source=\"{0}.png\" width=\"{5}\" height=\"{6}\"/>\n{7}</tileset>\n",
                  name, side, columns * rows, columns, before, columns * side, rows * side, after));
}

void write_ground(const std::filesystem::path& folder) {
  Canvas canvas(tile_columns * tile_pixels, ground_rows * tile_pixels);
  for (int tile = 0; tile < ground_tiles; ++tile) {
    canvas.frame(tile % tile_columns * tile_pixels, tile / tile_columns * tile_pixels, tile_pixels);
    if (tile >= grass_tiles && tile < first_patch_tile) {
      tile < first_fitting ? paint_detail(canvas, tile - grass_tiles)
                           : paint_fitting(canvas, tile - first_fitting);
      continue;
    }
    canvas.shade([tile](Vec2 point) {
      const Vec2 p = (point + Vec2{1, 1}) / 2;
      if (tile < grass_tiles) return rgb(0x4d6838).lit(1 + 0.07 * roughness(p, tile));
      const int shape = (tile - first_patch_tile) % patch_tiles;
      return patch_paint(static_cast<Patch>((tile - first_patch_tile) / patch_tiles),
                         shape < edge_tiles ? edge_masks[shape] : 0xff, p, shape);
    });
  }
  canvas.save_png(folder / "tiles.png");
  std::string sets;
  for (int patch = 0; patch < std::ssize(patch_names); ++patch) sets += terrain_set(patch);
  write_tileset(folder, "tiles", tile_pixels, tile_columns, ground_rows, "",
                fmt::format(" <wangsets>\n{} </wangsets>\n", sets));
}

void write_props(const std::filesystem::path& folder) {
  constexpr int side = 2 * tile_pixels, count = tree_props + boulder_props;
  Canvas canvas(count * side, side);
  for (int prop = 0; prop < count; ++prop) {
    canvas.frame(prop * side, 0, side);
    const Vec2 middle = Vec2{random_fraction(prop, 1) - 0.5, random_fraction(prop, 2) - 0.5} * 0.52;
    canvas.fill(disc({0.08, 0.1}, 0.7), rgb(0x08140c).faded(0.45), 0.18);
    if (prop >= tree_props) {
      canvas.solid(ragged(disc({}, 0.52), 0.12, 2.5, prop), rgb(0x8a867c), 0.36);
    } else {
      const Paint leaves = mix(rgb(0x274a2c), rgb(0x4c6a2c), prop / (tree_props - 1.0));
      canvas.solid(ragged(disc(middle, 0.54 + 0.1 * random_fraction(prop, 3)), 0.09, 6, prop),
                   leaves, 0.4);
      canvas.fill(ragged(disc(middle - Vec2{0.08, 0.1}, 0.33), 0.1, 7, prop + 9), leaves.lit(1.25));
      canvas.fill(ragged(disc(middle - Vec2{0.16, 0.2}, 0.16), 0.09, 8, prop + 5), leaves.lit(1.5));
    }
    canvas.grain(0.09, 7);
  }
  canvas.save_png(folder / "props.png");
  write_tileset(folder, "props", side, count, 1,
                fmt::format(" <tileoffset x=\"-{0}\" y=\"{0}\"/>\n", tile_pixels / 2), "");
}

}  // namespace

void write_tilesets(const std::filesystem::path& folder) {
  write_ground(folder);
  write_props(folder);
}

}  // namespace zombeesh
