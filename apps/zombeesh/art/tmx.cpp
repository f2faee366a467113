#include "zombeesh/art/tmx.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "io/encoding.hpp"

namespace zombeesh {
namespace {

using surefoot::Cell;

Vec2 middle_of(Cell cell) { return {cell.column + 0.5, cell.row + 0.5}; }

std::string zlib_base64(const std::vector<Bytef>& bytes) {
  uLongf size = compressBound(bytes.size());
  std::vector<Bytef> compressed(size);
  compress2(compressed.data(), &size, bytes.data(), bytes.size(), Z_BEST_COMPRESSION);
  return surefoot::io::encode_base64({compressed.data(), size});
}

}  // namespace

void Tmx::layer(const std::string& name, bool solid,
                const std::function<std::uint32_t(Cell)>& tile_of) {
  std::vector<Bytef> bytes;
  for (int i = 0; i < columns * rows; ++i) {
    const std::uint32_t tile = tile_of({i % columns, i / columns});
    for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<Bytef>(tile >> shift));
  }
  const char* properties =
      "  <properties>\n   <property name=\"solid\" type=\"bool\" value=\"true\"/>\n  "
      "</properties>\n";
  layers_ += fmt::format(
      " <layer id=\"{}\" name=\"{}\" width=\"{}\" height=\"{}\">\n{}"
      "  <data encoding=\"base64\" compression=\"zlib\">\n   {}\n  </data>\n </layer>\n",
      ++layer_count_, name, columns, rows, solid ? properties : "", zlib_base64(bytes));
}

void Tmx::patch(const std::string& name, bool solid, Patch kind, const Area& area) {
  layer(name, solid, [&](Cell cell) {
    return patch_tile(kind, cell, [&](Cell near) { return area(middle_of(near)); });
  });
}

void Tmx::scatter(const std::string& name, bool solid, int first_tile, int count,
                  const Area& area) {
  layer(name, solid, [&](Cell cell) {
    return area(middle_of(cell)) ? first_tile + hash_cell(cell.column, cell.row, 3) % count : 0;
  });
}

void Tmx::mark(const std::string& name, Vec2 at) {
  objects_ +=
      fmt::format("  <object id=\"{}\" name=\"{}\" x=\"{}\" y=\"{}\">\n   <point/>\n  </object>\n",
                  ++object_count_, name, at.x * tile_pixels, at.y * tile_pixels);
}

std::string Tmx::text() const {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{0}\" "
      "height=\"{1}\" tilewidth=\"{2}\" tileheight=\"{2}\" infinite=\"0\" nextlayerid=\"{3}\" "
      "nextobjectid=\"{4}\">\n"
      " <tileset firstgid=\"1\" source=\"tiles.tsx\"/>\n"
      " <tileset firstgid=\"{5}\" source=\"props.tsx\"/>\n"
      "{6} <objectgroup id=\"{7}\" name=\"places\">\n{8} </objectgroup>\n</map>\n",
      columns, rows, tile_pixels, layer_count_ + 2, object_count_ + 1, first_prop, layers_,
      layer_count_ + 1, objects_);
}

}  // namespace zombeesh
