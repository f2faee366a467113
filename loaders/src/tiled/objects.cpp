// Objects and their templates.
#include "input/io.hpp"
#include "map/cells.hpp"
#include "map/sprites.hpp"
#include "tiled/properties.hpp"
#include "tiled/reader.hpp"

namespace surefoot::loaders {
namespace {

std::vector<Vec2> read_points(const Element& element) {
  std::vector<Vec2> points;
  for (const Element& point : element.children("point")) points.push_back(point.pair("x", "y"));
  std::string_view text = element.text("points");
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    const std::size_t comma = word.find(',');
    const auto x = parse_number(word.substr(0, comma)), y = parse_number(word.substr(comma + 1));
    if (comma == std::string_view::npos || !x || !y || length(Vec2{*x, *y}) > max_coordinate) {
      element.fail("point {} must be two numbers with a comma between, not {}", points.size() + 1,
                   in_quotes(word));
    }
    if (points.size() == max_shape_elements) {
      element.fail("more points than the limit of {}", max_shape_elements);
    }
    points.push_back({*x, *y});
  }
  if (points.empty()) points.emplace_back();
  return points;
}

MapText read_text(const Element& element) {
  MapText text;
  text.words = element.document().is_json() ? element.text("text") : element.content();
  text.font = element.text("fontfamily", text.font.c_str());
  text.size = element.number("pixelsize", text.size);
  text.color = element.color("color").value_or(text.color);
  text.align = element.text("halign", "left");
  text.vertical_align = element.text("valign", "top");
  text.wrap = element.flag("wrap");
  text.bold = element.flag("bold");
  text.italic = element.flag("italic");
  text.underline = element.flag("underline");
  text.strikeout = element.flag("strikeout");
  text.kerning = element.flag("kerning", true);
  return text;
}

void read_kind(const Element& element, MapObject& object) {
  constexpr std::pair<const char*, ObjectKind> kinds[] = {
      {"ellipse", ObjectKind::ellipse},   {"capsule", ObjectKind::capsule},
      {"point", ObjectKind::point},       {"polygon", ObjectKind::polygon},
      {"polyline", ObjectKind::polyline}, {"text", ObjectKind::text}};
  for (const auto& [tag, kind] : kinds) {
    const Element child = element.child(tag);
    if (!child) continue;
    object.kind = kind;
    if (kind == ObjectKind::text) object.text = read_text(child);
    if (kind == ObjectKind::polygon || kind == ObjectKind::polyline) {
      object.outline = read_points(child);
    }
  }
}

void inherit_from(const MapItem& base, MapItem& item) {
  if (item.name.empty()) item.name = base.name;
  if (item.class_name.empty()) item.class_name = base.class_name;
  inherit(item.properties, base.properties);
}

// Sets the outline of a stored object, in pixels from its pivot.
void set_outline(MapObject& object, const Level2& layout, const Affine2& projection) {
  const auto set_box = [&](Vec2 size) {
    const std::array<Vec2, 4> corners = corners_of({{0, 0}, size});
    object.outline.assign(corners.begin(), corners.end());
  };
  Affine2 place = {projection.x, projection.y};
  if (object.kind == ObjectKind::tile) {
    const Vec2 image_size = tile_image_size(layout, object.tile);
    for (const int axis : {0, 1}) {
      if (object.size[axis] == 0) object.size[axis] = image_size[axis];
    }
    const Tileset* set = layout.tileset_of(object.tile);
    const Vec2 corner = -multiply(set != nullptr ? set->anchor : Tileset().anchor, object.size);
    place = tile_placement(layout, object.tile, {corner, corner + object.size});
    set_box(image_size);
  } else if (object.kind == ObjectKind::point) {
    object.outline = {Vec2{}};
  } else if (object.kind != ObjectKind::polygon && object.kind != ObjectKind::polyline) {
    if (object.kind == ObjectKind::text) place = {};  // Like tiles, text is not projected.
    set_box(object.size);
  }
  for (Vec2& point : object.outline) point = place(point);
}

}  // namespace

TiledReader::StoredObject TiledReader::read_object(const Element& element) {
  StoredObject object;
  if (element.has("template")) object = template_of(element);
  const std::size_t words = object.text ? object.text->words.size() + object.text->font.size() : 0;
  element.with_location([&] {
    copied_bytes_.spend(bytes_in(object) + words + object.outline.size() * sizeof(Vec2));
  });
  MapItem own;
  read_item(element, own, copied_bytes_);
  inherit_from(object, own);
  static_cast<MapItem&>(object) = std::move(own);

  object.id = element.count("id");
  object.position = element.pair("x", "y");
  // A size of zero does not override a template's.
  const Vec2 size = element.pair("width", "height");
  object.size = {size.x != 0 ? size.x : object.size.x, size.y != 0 ? size.y : object.size.y};
  object.rotation = element.number("rotation", object.rotation);
  object.opacity = element.number("opacity", object.opacity);
  object.visible = element.flag("visible", object.visible);
  read_kind(element, object);
  const auto tile = static_cast<TileId>(element.integer("gid", -0x80000000LL, 0xffffffff, 0));
  if ((tile & tile_id_mask) != 0) {
    object.kind = ObjectKind::tile;
    object.tile = tile;
    object.tileset = nullptr;
  }
  return object;
}

const TiledReader::StoredObject& TiledReader::template_of(const Element& element) {
  const std::filesystem::path file = local_file(element, "template");
  if (const auto known = templates_.find(file); known != templates_.end()) return known->second;
  open(element, reference(element, "template"), "template", [&](const Element& root) {
    const Element held = root.child("object"), tileset = root.child("tileset");
    if (!held) root.fail("the template holds no object");
    held.with_location([&] { objects_.spend(1); });
    StoredObject object = read_object(held);
    if (object.kind == ObjectKind::tile && object.tileset == nullptr) {
      if (!tileset.has("source"))
        held.fail("the object has a tile, but the template names no tileset");
      object.tileset = &*template_tilesets_.try_emplace(reference(tileset, "source")).first;
      const auto first = tileset.integer("firstgid", 1, object.tile & tile_id_mask, 1);
      object.tile -= static_cast<TileId>(first);
    }
    templates_[file] = std::move(object);
  });
  return templates_.at(file);
}

MapObject TiledReader::place_object(const Element& element, const Level2& layout, Vec2 offset) {
  StoredObject object = read_object(element);
  if (object.kind == ObjectKind::tile && &layout == &level_) {
    if (object.tileset != nullptr) {
      auto& [file, first] = *object.tileset;
      if (first == 0) first = first_tile_of(element, file);
      object.tile += first;
    }
    if (const TileInfo* info = level_.tile_info(object.tile)) {
      element.with_location([&] { copied_bytes_.spend(bytes_in(*info)); });
      inherit_from(*info, object);
    }
  }
  const Affine2 projection = object_projection(layout);
  set_outline(object, layout, projection);
  const Vec2 pivot = projection(object.position) + offset;
  const Rotation2 turn = rotation(object.rotation);
  for (Vec2& point : object.outline) point = divide(pivot + turn * point, layout.pixels_per_unit);
  object.shape = element.with_location(
      [&] { return shape_builder_.area({object.kind, object.outline, object.size}); });
  object.position = divide(pivot, layout.pixels_per_unit);
  object.center = center_of(bounding_box(object.outline));
  object.size = divide(object.size, layout.pixels_per_unit);
  if (object.kind == ObjectKind::tile) object.sprite = sprite_of(layout, object.tile, {}, {});
  if (object.sprite) {
    std::copy_n(object.outline.begin(), 4, object.sprite->corners.begin());
  }
  return std::move(static_cast<MapObject&>(object));
}

}  // namespace surefoot::loaders
