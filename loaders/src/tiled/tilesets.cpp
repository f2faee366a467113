// Tilesets, images, and the opening of other files.
#include "input/io.hpp"
#include "input/map_files.hpp"
#include "tiled/properties.hpp"
#include "tiled/reader.hpp"

namespace surefoot::loaders {
namespace {

namespace fs = std::filesystem;

// The gap in tile ids before a tileset that only templates use. The previous set may not give its
// size.
constexpr std::uint64_t spare_tiles = 1 << 16;

fs::path canonical_path(const fs::path& file) {
  std::error_code error;
  fs::path path = fs::canonical(file, error);
  return error ? file : path;
}

Vec2 read_anchor(const Element& tileset, Orientation orientation) {
  const std::size_t choice =
      tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left",
                                         "center", "right", "bottomleft", "bottom", "bottomright"});
  if (choice == 0) return {orientation == Orientation::isometric ? 0.5 : 0, 1};
  const std::size_t column = (choice - 1) % 3, row = (choice - 1) / 3;
  return Vec2{static_cast<double>(column), static_cast<double>(row)} / 2;
}

// A size that is not given, or not positive, is `otherwise`.
Vec2 read_size(const Element& element, const char* x_key, const char* y_key, Vec2 otherwise) {
  const Vec2 size = element.pair(x_key, y_key);
  return {size.x >= 1 ? size.x : otherwise.x, size.y >= 1 ? size.y : otherwise.y};
}

}  // namespace

fs::path TiledReader::local_file(const Element& element, const char* key) {
  return element.with_location(
      [&] { return referenced_file(element.document().file(), std::string(element.text(key))); });
}

fs::path TiledReader::reference(const Element& element, const char* key) {
  fs::path file = local_file(element, key);
  if (!open_files_.empty() && std::find(open_files_.begin(), open_files_.end(),
                                        canonical_path(file)) != open_files_.end()) {
    element.fail("{} leads back to itself: the files form a cycle", in_quotes(element.text(key)));
  }
  return file;
}

void TiledReader::open(const Element& from, const fs::path& file, std::string_view kind,
                       const std::function<void(const Element& root)>& use) {
  if (open_files_.size() >= max_map_depth) {
    from.fail("files refer to files deeper than the limit of {}", max_map_depth);
  }
  open_files_.push_back(canonical_path(file));
  from.with_location([&] {
    files_.spend(1);
    with_context(fmt::format("{} {}", kind, to_utf8(file.lexically_normal())), [&] {
      std::string text = read_map_text(file);
      file_bytes_.spend(text.size());
      use(Document(file, std::move(text), kind, values_).root());
    });
  });
  open_files_.pop_back();
}

void TiledReader::read_tilesets(const Element& map) {
  for (const Element& element : map.children("tileset")) {
    const auto first = static_cast<TileId>(element.integer("firstgid", 1, tile_id_mask, 1));
    if (element.has("source"))
      first_tiles_.emplace(canonical_path(reference(element, "source")), first);
    add_tileset(element, first);
  }
  // An empty set shares its number with the next, which must stay after it.
  std::multimap<TileId, Tileset> in_order;
  for (Tileset& set : level_.tilesets) in_order.emplace(TileId{set.first_tile}, std::move(set));
  level_.tilesets.clear();
  for (auto& [first, set] : in_order) level_.tilesets.push_back(std::move(set));
}

TileId TiledReader::first_tile_of(const Element& from, const fs::path& tileset) {
  const auto [entry, fresh] = first_tiles_.try_emplace(canonical_path(tileset));
  if (!fresh) return entry->second;
  if (next_free_tile_ + spare_tiles > tile_id_mask)
    from.fail("the map has run out of tile numbers");
  const TileId first = entry->second = static_cast<TileId>(next_free_tile_ + spare_tiles);
  open(from, tileset, "tileset", [&](const Element& root) { add_tileset(root, first); });
  return first;
}

void TiledReader::add_tileset(const Element& element, TileId first) {
  if (element.has("source")) {
    return open(element, reference(element, "source"), "tileset",
                [&](const Element& root) { add_tileset(root, first); });
  }
  element.with_location([&] { layers_.spend(1); });
  Tileset set;
  read_item(element, set, copied_bytes_);
  set.first_tile = first;
  set.tile_size = read_size(element, "tilewidth", "tileheight", level_.tile_size);
  set.margin = element.count("margin");
  set.spacing = element.count("spacing");
  set.offset = element.child("tileoffset").pair("x", "y");
  set.anchor = read_anchor(element, level_.orientation);
  set.fit_cell = element.choice("tilerendersize", {"tile", "grid"}) == 1;
  set.keep_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
  set.image = read_image(element.child("image"));
  set.columns = element.count("columns");
  if (set.image && set.columns == 0) {
    const double room = level_.images[*set.image].size.x - set.margin + set.spacing;
    set.columns = static_cast<std::uint32_t>(std::max(room / (set.tile_size.x + set.spacing), 0.0));
  }

  const Element grid = element.child("grid");
  std::optional<Vec2> diamond;
  if (grid.text("orientation") == "isometric") {
    diamond = read_size(grid, "width", "height", set.tile_size);
  }
  for (const Element& tile : element.children("tile")) read_tile(tile, diamond, set);
  for (auto& [id, properties] : read_old_tile_properties(element, copied_bytes_)) {
    element.with_location([&] { tile_infos_.spend(1); });
    set.tiles[id].properties = std::move(properties);
  }
  const std::uint64_t last = set.tiles.empty() ? 0 : set.tiles.rbegin()->first;
  const std::uint64_t count = std::max<std::uint64_t>(last + 1, element.count("tilecount"));
  next_free_tile_ = std::max(next_free_tile_, first + count);
  level_.tilesets.push_back(std::move(set));
}

void TiledReader::read_tile(const Element& element, std::optional<Vec2> diamond, Tileset& set) {
  element.with_location([&] { tile_infos_.spend(1); });
  TileInfo& info = set.tiles[element.count("id")];
  read_item(element, info, copied_bytes_);
  Vec2 size = set.tile_size;
  const Element image = element.child("image");
  info.image = read_image(image);
  if (info.image) {
    size = read_size(element, "width", "height", read_size(image, "width", "height", size));
    info.source = {element.pair("x", "y"), element.pair("x", "y") + size};
  }
  for (const Element& frame : element.child("animation").children("frame")) {
    info.frames.push_back(
        {set.first_tile + frame.count("tileid"), frame.count("duration") / 1000.0});
  }

  // On an isometric grid, shapes are drawn on a diamond at the image's bottom left.
  Level2 layout;
  Vec2 offset;
  if (diamond) {
    layout.orientation = Orientation::isometric;
    layout.height = 1;
    layout.tile_size = *diamond;
    offset.y = size.y - layout.tile_size.y;
  }
  const Element shapes = element.child("objectgroup");
  MapItem group;  // Before Tiled 1.1 it could hold properties, which Tiled now gives to the tile.
  read_item(shapes, group, copied_bytes_);
  inherit(info.properties, group.properties);
  for (const Element& object : shapes.children("object")) {
    object.with_location([&] { objects_.spend(1); });
    info.objects.push_back(place_object(object, layout, offset));
  }
}

std::optional<std::uint32_t> TiledReader::read_image(const Element& image) {
  const Element data = image.child("data");
  if (!image.has("source") && !data) return {};
  MapImage& added = level_.images.emplace_back();
  if (image.has("source"))
    added.file =
        image.with_location([&] { return image.document().resolve_path(image.text("source")); });
  if (data) added.data = data.with_location([&] { return decode_base64(data.content()); });
  added.size = image.pair("width", "height");
  added.transparent = image.color("trans");
  return static_cast<std::uint32_t>(level_.images.size() - 1);
}

}  // namespace surefoot::loaders
