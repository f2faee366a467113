// A navigation mesh as bytes: its settings, its tiles and the game's edits. Reading checks them as
// the calls that take them do. docs/file-formats.md has the layout.
#include <surefoot/nav_mesh.hpp>

#include "base/envelope.hpp"
#include "base/float_env.hpp"
#include "navigation/nav_graph.hpp"

namespace surefoot {
namespace detail::nav {
namespace {

constexpr Envelope stored_mesh = {"SFOOTNAV", 2, "the data is not a navigation mesh"};

// Each spells out a record, for a reader and for a writer.
constexpr auto settings_fields = [](auto& bytes, auto& settings) {
  auto& def = settings.character;
  bytes(def.shape, def.radius, def.height, def.step, def.slope, def.gravity, def.ledge_catch,
        def.mask, settings.jump, settings.speed, settings.max_drop);
};
constexpr auto number_field = [](auto& bytes, auto& number) { bytes(number); };
constexpr auto vertex_fields = [](auto& bytes, auto& v) { bytes(v.x, v.y, v.z); };
constexpr auto triangle_fields = [](auto& bytes, auto& t) { bytes(t[0], t[1], t[2]); };
constexpr auto polygon_fields = [](auto& bytes, auto& polygon) {
  bytes(polygon.material, polygon.triangle_count, polygon.corner_count);
  for (Index i = 0; i < polygon.corner_count && i < NavPolygon::max_corners; ++i) {
    bytes(polygon.corners[i]);
  }
};
constexpr auto link_fields = [](auto& bytes, auto& link) {
  bytes(link.from, link.to, link.kind, link.cost, link.user_data);
};
constexpr auto added_link_fields = [](auto& bytes, auto& added) {
  bytes(added.id);
  link_fields(bytes, added.link);
};
constexpr auto zone_fields = [](auto& bytes, auto& added) {
  bytes(added.id, added.zone.box, added.zone.heading, added.zone.cost);
};

template <class List, class Fields>
void write_list(ByteWriter& out, const List& list, Fields fields) {
  out.count(list.size());
  for (const auto& element : list) fields(out, element);
}

// No element takes less than a third of its size in memory.
template <class T, class Fields>
void read_list(ByteReader& in, Array<T>& list, Fields fields) {
  list.resize(in.count(sizeof(T) / 3));
  for (T& element : list) fields(in, element);
}

void read_edits(ByteReader& in, Edits& edits, std::size_t materials) {
  in(edits.last_id);
  read_list(in, edits.zones, zone_fields);
  read_list(in, edits.links, added_link_fields);
  read_list(in, edits.material_costs, number_field);
  const auto check_id = [&](Index id) {
    in.require(id != 0 && id <= edits.last_id, "a zone or a link has a wrong number");
  };
  for (const Edits::Zone& added : edits.zones) {
    check_id(added.id);
    in.require(check_zone(added.zone));
  }
  for (const Edits::Link& added : edits.links) {
    check_id(added.id);
    in.require(check_link(added.link));
  }
  in.require(edits.material_costs.size() == materials, "each material needs one cost");
  for (const double cost : edits.material_costs) in.require(check_cost(cost));
}

Result<NavMesh> read_mesh(ByteReader& in) {
  if (!in.next<bool>()) return in.require_end() ? Result<NavMesh>(NavMesh()) : in.error();
  NavSettings settings;
  Array<std::uint32_t> materials;
  settings_fields(in, settings);
  read_list(in, materials, number_field);
  settings.materials = materials;
  constexpr std::size_t empty_tile_size = 32;
  Array<TileData> lists(in.count(empty_tile_size));
  Array<NavTile> tiles;
  for (TileData& data : lists) {
    NavTile tile;
    in(tile.x, tile.z, tile.base);
    read_list(in, data.vertices, vertex_fields);
    read_list(in, data.polygons, polygon_fields);
    read_list(in, data.triangles, triangle_fields);
    read_list(in, data.links, link_fields);
    if (!in) return in.error();
    tiles.push_back(
        {tile.x, tile.z, tile.base, data.vertices, data.polygons, data.triangles, data.links});
  }
  Edits edits;
  read_edits(in, edits, materials.size());
  if (!in.require_end()) return in.error();
  const auto base = make_base(settings, nullptr, tiles);
  if (!in.require(base.error())) return in.error();
  return Access::mesh(make_graph(*base, std::move(edits)));
}

void write_mesh(ByteWriter& out, const Graph& graph) {
  settings_fields(out, graph.settings());
  write_list(out, graph.base->materials, number_field);
  out.count(graph.base->tiles.size());
  for (const NavTile& tile : graph.base->tiles) {
    out(tile.x, tile.z, tile.base);
    write_list(out, tile.vertices, vertex_fields);
    write_list(out, tile.polygons, polygon_fields);
    write_list(out, tile.triangles, triangle_fields);
    write_list(out, tile.links, link_fields);
  }
  out(graph.edits.last_id);
  write_list(out, graph.edits.zones, zone_fields);
  write_list(out, graph.edits.links, added_link_fields);
  write_list(out, graph.edits.material_costs, number_field);
}

}  // namespace
}  // namespace detail::nav

std::size_t NavMesh::store(std::span<std::byte> bytes) const {
  detail::ByteWriter out(bytes);
  detail::nav::stored_mesh.begin(out);
  out(graph_ != nullptr);
  if (graph_) detail::nav::write_mesh(out, *graph_);
  return detail::nav::stored_mesh.seal(out);
}

Result<NavMesh> load_nav_mesh(std::span<const std::byte> bytes) {
  const detail::DefaultFloatEnv float_env;
  Result<detail::ByteReader> contents = detail::nav::stored_mesh.open(bytes);
  if (!contents) return contents.error();
  return detail::nav::read_mesh(*contents);
}

}  // namespace surefoot
