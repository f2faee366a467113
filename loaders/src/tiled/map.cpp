// A Tiled map's header and layers.
#include "map/cells.hpp"
#include "map/solids.hpp"
#include "tiled/properties.hpp"
#include "tiled/reader.hpp"
#include "tiled/tile_data.hpp"
#include "tiled/tiled.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::int64_t max_tile_pixels = 100'000;
constexpr std::int64_t max_map_side = 100'000'000;

std::optional<LayerKind> layer_kind(std::string_view tag) {
  if (tag == "layer") return LayerKind::tiles;
  if (tag == "objectgroup") return LayerKind::objects;
  if (tag == "imagelayer") return LayerKind::image;
  if (tag == "group") return LayerKind::group;
  return {};
}

std::uint32_t multiplied(std::uint32_t a, std::uint32_t b) {
  std::uint32_t product = 0;
  for (const int shift : {0, 8, 16, 24}) {
    product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
  }
  return product;
}

// The first and last column and row that hold a tile.
std::optional<std::pair<Cell, Cell>> used_cells(const MapLayer& layer) {
  std::optional<std::pair<Cell, Cell>> used;
  for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
    if ((layer.tiles[i] & tile_id_mask) == 0) continue;
    const Cell cell = {layer.first.column + static_cast<std::int32_t>(i % layer.columns),
                       layer.first.row + static_cast<std::int32_t>(i / layer.columns)};
    if (!used) used = {cell, cell};
    used->first.column = std::min(used->first.column, cell.column);
    used->second = {std::max(used->second.column, cell.column), cell.row};
  }
  return used;
}

}  // namespace

Level2 read_tiled(const std::filesystem::path& file, std::string text, const MapOptions& options,
                  RulesVersion version) {
  return TiledReader().read(file, std::move(text), options, version);
}

Level2 TiledReader::read(const std::filesystem::path& file, std::string text,
                         const MapOptions& options, RulesVersion version) && {
  {
    file_bytes_.spend(text.size());
    const Document document(file, std::move(text), "map", values_);
    read_header(document.root(), options);
    read_tilesets(document.root());
    read_layers(document.root(), {}, 0);
  }
  find_bounds();
  build_solids(level_, options, version, shape_builder_);
  return std::move(level_);
}

void TiledReader::read_header(const Element& map, const MapOptions& options) {
  const auto pixels = [&](const char* key, std::int64_t least, std::optional<std::int64_t> usual) {
    return static_cast<double>(map.integer(key, least, max_tile_pixels, usual));
  };
  read_item(map, level_, copied_bytes_);
  level_.format = MapFormat::tiled;
  level_.orientation = static_cast<Orientation>(
      map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
  level_.infinite = map.flag("infinite");
  const auto unsized = level_.infinite ? std::optional<std::int64_t>(0) : std::nullopt;
  level_.width = static_cast<std::uint32_t>(map.integer("width", 0, max_map_side, unsized));
  level_.height = static_cast<std::uint32_t>(map.integer("height", 0, max_map_side, unsized));
  if (!level_.infinite) map.with_location([&] { check_grid_size(level_.width, level_.height); });
  level_.tile_size = {pixels("tilewidth", 1, {}), pixels("tileheight", 1, {})};
  if (options.units == MapUnits::tiles) level_.pixels_per_unit = level_.tile_size;

  level_.background = map.color("backgroundcolor").value_or(0);
  level_.parallax_origin =
      divide(map.pair("parallaxoriginx", "parallaxoriginy"), level_.pixels_per_unit);
  const std::size_t order =
      map.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
  level_.draw_upward = order % 2 == 1;
  level_.draw_leftward = order >= 2;
  level_.stagger_columns = map.choice("staggeraxis", {"y", "x"}) == 1;
  level_.stagger_even = map.choice("staggerindex", {"odd", "even"}) == 1;
  if (level_.orientation == Orientation::hexagonal) level_.hex_side = pixels("hexsidelength", 0, 0);
  if (level_.orientation == Orientation::oblique) {
    level_.skew = {pixels("skewx", -max_tile_pixels, 0), pixels("skewy", -max_tile_pixels, 0)};
  }
  const Vec2 pitch = cell_pitch(level_);
  const Affine2 projection = object_projection(level_);
  if (pitch.x <= 0 || pitch.y <= 0 || cross(projection.x, projection.y) == 0) {
    map.fail("with this tile size, side or skew, the cells have no area");
  }
}

void TiledReader::read_layers(const Element& group, std::optional<std::uint32_t> parent,
                              std::size_t depth) {
  if (depth > max_map_depth) group.fail("groups nested deeper than the limit of {}", max_map_depth);
  for (const Element& element : group.children()) {
    if (!layer_kind(element.tag())) continue;
    element.with_location([&] { layers_.spend(1); });
    const auto index = static_cast<std::uint32_t>(level_.layers.size());
    level_.layers.push_back(with_context("layer " + in_quotes(element.text("name")),
                                         [&] { return read_layer(element, parent); }));
    if (element.tag() == "group") read_layers(element, index, depth + 1);
  }
}

MapLayer TiledReader::read_layer(const Element& element, std::optional<std::uint32_t> parent) {
  const MapLayer top;
  const MapLayer& group = parent ? level_.layers[*parent] : top;
  MapLayer layer;
  read_item(element, layer, copied_bytes_);
  layer.kind = *layer_kind(element.tag());
  layer.id = element.count("id");
  layer.parent = parent;
  layer.visible = group.visible && element.flag("visible", true);
  layer.opacity = group.opacity * element.number("opacity", 1);
  layer.tint = multiplied(group.tint, element.color("tintcolor").value_or(top.tint));
  layer.blend_mode = element.text("mode", "normal");
  layer.parallax = multiply(group.parallax, element.pair("parallaxx", "parallaxy", {1, 1}));
  // Before Tiled 0.15, an image layer had a position instead.
  const Vec2 position = layer.kind == LayerKind::image ? element.pair("x", "y") : Vec2{};
  layer.offset =
      group.offset + divide(element.pair("offsetx", "offsety", position), level_.pixels_per_unit);

  if (layer.kind == LayerKind::tiles) {
    if (element.document().is_json())
      element.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"});
    layer.columns = level_.width;
    layer.rows = level_.height;
    read_tile_data(element, layer, cells_);
  } else if (layer.kind == LayerKind::objects) {
    layer.draw_top_down = element.text("draworder") != "index";
    const std::vector<Element> objects = element.children("object");
    element.with_location([&] { objects_.spend(objects.size()); });
    layer.objects.reserve(objects.size());
    for (const Element& object : objects) {
      layer.objects.push_back(
          place_object(object, level_, multiply(layer.offset, level_.pixels_per_unit)));
    }
  } else if (layer.kind == LayerKind::image) {
    layer.image = read_image(element.child("image"));
    layer.repeat_x = element.flag("repeatx");
    layer.repeat_y = element.flag("repeaty");
  }
  return layer;
}

void TiledReader::find_bounds() {
  const auto in_units = [&](Cell first, Cell last, Vec2 offset) {
    const Box2 box = bounding_box_of_cells(level_, first, last);
    return Box2{divide(box.min, level_.pixels_per_unit) + offset,
                divide(box.max, level_.pixels_per_unit) + offset};
  };
  std::optional<Box2> bounds;
  for (const MapLayer& layer : level_.layers) {
    const auto used = level_.infinite ? used_cells(layer) : std::nullopt;
    if (!used) continue;
    const Box2 box = in_units(used->first, used->second, layer.offset);
    bounds = merged(bounds.value_or(box), box);
  }
  const auto last = [](std::uint32_t size) {
    return std::max(static_cast<std::int32_t>(size) - 1, 0);
  };
  level_.bounds = bounds.value_or(in_units({0, 0}, {last(level_.width), last(level_.height)}, {}));
}

}  // namespace surefoot::loaders
