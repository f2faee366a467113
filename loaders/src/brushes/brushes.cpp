#include "brushes/brushes.hpp"

#include <algorithm>
#include <tuple>

#include "brushes/conventions.hpp"
#include "brushes/groups.hpp"
#include "brushes/patches.hpp"
#include "brushes/placement.hpp"
#include "brushes/polyhedron.hpp"

namespace surefoot::loaders {
namespace brushes {
namespace {

// A brush's corners, or a patch's triangles with three points each.
struct Piece {
  std::vector<Vec3> points;
  bool is_patch = false;
  std::string_view texture;
  BrushVerdict verdict;

  std::size_t triangles() const { return is_patch ? points.size() / 3 : 0; }
};

// What becomes of a piece, and the reason that reports give.
struct Fate {
  LevelEffect effect;
  std::string reason;
};

// A solid has one material. This is the texture of the face that is most likely to be stood on:
// the largest as seen from above, among those that are drawn.
std::string_view main_texture(const Brush& brush, const Polyhedron& solid) {
  std::string_view best;
  std::tuple<bool, double, double> best_rank;
  for (const auto& [face, corners] : solid.polygons) {
    Vec3 area;
    for (std::size_t i = 2; i < corners.size(); ++i) {
      area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    const std::string_view texture = brush.faces[face].texture;
    const std::tuple rank = {!is_filler(texture), std::max(area.z, 0.0), length(area)};
    if (rank > best_rank) best = texture, best_rank = rank;
  }
  return best;
}

// The centre of the box round the pieces, or round the origin brushes if there are any.
Vec3 pivot_of(const Entity& entity, std::span<const Piece> pieces) {
  const auto is_origin = [](const Piece& piece) {
    return piece.verdict.contents == Contents::origin;
  };
  const bool has_origin = std::any_of(pieces.begin(), pieces.end(), is_origin);
  if (const auto given = parse_triple(entity.value("origin")); given && !has_origin) return *given;
  Vec3 low = Vec3{1, 1, 1} * max_brush_coordinate, high = -low;
  for (const Piece& piece : pieces) {
    if (has_origin && !is_origin(piece)) continue;
    for (const Vec3 point : piece.points) {
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], point[axis]);
        high[axis] = std::max(high[axis], point[axis]);
      }
    }
  }
  return (low + high) / 2;
}

Fate fate_of(const Piece& piece, const Entity& entity, Role role) {
  const auto [contents, by_flags, is_mixed] = piece.verdict;
  const auto by_faces = [&](std::string_view what) {
    return fmt::format("{}, by {}", what, piece.verdict.by_flags ? "flags" : "texture");
  };
  const std::string by_class = "class " + in_quotes(entity.value("classname"));
  if (contents == Contents::origin) return {LevelEffect::left_out, by_faces("origin brushes")};
  if (role == Role::nothing) return {LevelEffect::left_out, by_class};
  if (role == Role::trigger) return {LevelEffect::trigger, by_class};
  if (contents == Contents::nothing) {
    return {LevelEffect::left_out, by_faces("hints, mist and clip for monsters")};
  }
  if (contents == Contents::liquid) return {LevelEffect::trigger, by_faces("liquids")};
  if (contents == Contents::trigger) return {LevelEffect::trigger, by_faces("triggers")};
  if (role == Role::part) return {LevelEffect::blocks, "parts, by " + by_class};
  if (contents == Contents::clip) return {LevelEffect::blocks, by_faces("clip brushes")};
  return {LevelEffect::blocks, piece.is_patch ? "patches" : "ordinary brushes"};
}

std::vector<LevelProperty> properties_of(const Entity& entity) {
  std::vector<LevelProperty> properties;
  properties.reserve(entity.properties.size());
  for (const auto& [key, value] : entity.properties) properties.push_back({key, value});
  return properties;
}

template <class Placed>
void describe(Placed& placed, const Entity& entity) {
  placed.class_name = entity.value("classname");
  placed.properties = properties_of(entity);
}

class Reader {
 public:
  Reader(std::string_view text, LevelBuilder& level)
      : level_(level), entities_(parse_entities(text)) {}

  void read() {
    level_.turn_z_up();
    const std::vector<Membership> memberships = memberships_of(entities_, level_);
    info_.entities = entities_.size();
    for (std::size_t i = 0; i < entities_.size(); ++i) {
      const Entity& entity = entities_[i];
      if (entity.value("classname") == "worldspawn") info_.properties = properties_of(entity);
      const std::vector<Piece> pieces = pieces_of(entity);
      with_context(fmt::format("line {}", entity.line), [&] {
        if (entity.brushes.empty() && entity.patches.empty()) add_marker(entity, memberships[i]);
        add_pieces(i, pieces, memberships[i]);
      });
    }
    level_.set_brush_map(std::move(info_));
  }

 private:
  std::vector<Piece> pieces_of(const Entity& entity) {
    std::vector<Piece> pieces;
    info_.brushes += entity.brushes.size();
    info_.patches += entity.patches.size();
    for (const Brush& brush : entity.brushes) {
      const std::string place = fmt::format("line {}", brush.line);
      const Polyhedron solid = with_context(place, [&] { return polyhedron_of(brush, steps_); });
      if (!solid.fault.empty()) {
        level_.warn(fmt::format("{}: a brush was left out, since {}", place, solid.fault));
        level_.record(LevelEffect::left_out, "broken brushes", name_of(entity), 0, 1);
        continue;
      }
      info_.volume += solid.volume;
      Piece piece = {{}, false, main_texture(brush, solid), contents_of(brush.faces)};
      for (const Polygon& polygon : solid.polygons) {
        piece.points.insert(piece.points.end(), polygon.corners.begin(), polygon.corners.end());
      }
      if (piece.verdict.is_mixed && role_of(entity) <= Role::part) {
        level_.warn(place +
                    ": a brush has both solid textures and others, such as a liquid's; it was "
                    "taken as solid");
      }
      pieces.push_back(std::move(piece));
    }
    for (const Patch& patch : entity.patches) {
      const Face face = {.points = {}, .texture = patch.texture};
      Piece piece = {{}, true, patch.texture, contents_of({&face, 1})};
      with_context(fmt::format("line {}", patch.line), [&] {
        for (const std::array<Vec3, 3>& triangle : tessellate(patch, triangles_)) {
          piece.points.insert(piece.points.end(), triangle.begin(), triangle.end());
        }
      });
      pieces.push_back(std::move(piece));
    }
    return pieces;
  }

  void add_marker(const Entity& entity, const Membership& membership) {
    const std::string_view class_name = entity.value("classname"), origin = entity.value("origin");
    if (class_name == "worldspawn" || class_name == "func_group" ||
        membership.action == FilterAction::skip) {
      return;
    }
    if (membership.omitted) {
      return level_.record(LevelEffect::left_out, omitted_reason, name_of(entity), 0);
    }
    const std::optional<Vec3> position = origin.empty() ? Vec3{} : parse_triple(origin);
    if (!position) fail("the entity's origin must be three numbers, not {}", in_quotes(origin));
    Affine placement = orientation_of(entity);
    placement.origin = *position;
    describe(level_.add_marker(name_of(entity), placement), entity);
  }

  void add_pieces(std::size_t index, std::span<const Piece> pieces, const Membership& membership) {
    const Entity& entity = entities_[index];
    const Role role = role_of(entity);
    for (const Piece& piece : pieces) {
      const FilterAction by_texture = level_.action_for(piece.texture);
      Fate fate = fate_of(piece, entity, role);
      if (membership.omitted) fate = {LevelEffect::left_out, omitted_reason};
      if (std::max(membership.action, by_texture) == FilterAction::skip) {
        fate = {LevelEffect::left_out, "named by `skip`"};
      }
      level_.record(fate.effect, fate.reason, name_of(entity), piece.triangles(),
                    piece.is_patch ? 0 : 1);
      if (fate.effect == LevelEffect::left_out) continue;

      const bool is_trigger = fate.effect == LevelEffect::trigger;
      std::size_t part = LevelBuilder::no_part;
      if (role == Role::trigger ||
          (role == Role::part && piece.verdict.contents != Contents::liquid)) {
        part = part_for_entity(index, is_trigger, pieces);
      } else if (is_trigger || by_texture == FilterAction::separate) {
        part = part_for_texture(piece, is_trigger);
      } else if (membership.action == FilterAction::separate) {
        const std::size_t owner = membership.separated_with;
        part = part_for_entity(owner, false, owner == index ? pieces : std::span<const Piece>());
      }
      add_piece(piece, part, level_.object(name_of(entity)));
    }
  }

  std::size_t part_for_entity(std::size_t index, bool is_trigger, std::span<const Piece> pieces) {
    const auto [entry, is_new] = entity_parts_.try_emplace({index, is_trigger});
    if (!is_new) return entry->second;
    const Entity& entity = entities_[index];
    const Affine placement = {.origin = pivot_of(entity, pieces)};
    entry->second = is_trigger ? level_.add_trigger(name_of(entity), placement)
                               : level_.add_part(name_of(entity), placement);
    describe(level_.part(entry->second), entity);
    return entry->second;
  }

  // All brushes of one liquid are one trigger, so that a swimmer does not leave it at their seams.
  std::size_t part_for_texture(const Piece& piece, bool is_trigger) {
    const auto [entry, is_new] = texture_parts_.try_emplace({piece.texture, is_trigger});
    if (!is_new) return entry->second;
    entry->second =
        is_trigger ? level_.add_trigger(piece.texture, {}) : level_.add_part(piece.texture, {});
    if (piece.verdict.contents == Contents::liquid)
      level_.part(entry->second).class_name = "liquid";
    return entry->second;
  }

  void add_piece(const Piece& piece, std::size_t part, std::uint32_t object) {
    const std::uint32_t material = level_.material(piece.texture);
    const Affine to_mesh = level_.to_mesh(part, {});
    std::vector<Vec3> points = piece.points;
    for (Vec3& point : points) point = checked_point(to_mesh.point(point));
    if (!piece.is_patch) return level_.add_hull(part, std::move(points), object, material);
    LevelMesh& mesh = level_.mesh(part);
    auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), points.begin(), points.end());
    for (; first < mesh.vertices.size(); first += 3) {
      mesh.triangles.push_back({first, first + 1, first + 2});
    }
    mesh.objects.resize(mesh.triangles.size(), object);
    mesh.materials.resize(mesh.triangles.size(), material);
  }

  static constexpr const char* omitted_reason = "in a layer that is omitted from export";

  LevelBuilder& level_;
  const std::vector<Entity> entities_;
  BrushMapInfo info_;
  // The second of each key is whether the part is a trigger.
  std::map<std::pair<std::size_t, bool>, std::size_t> entity_parts_;
  std::map<std::pair<std::string_view, bool>, std::size_t> texture_parts_;
  Budget steps_{max_brush_steps, "steps to find the brushes' corners"};
  Budget triangles_{max_patch_triangles, "triangles of patches"};
};

}  // namespace
}  // namespace brushes

void read_brush_map(std::string_view text, LevelBuilder& level) {
  if (text.size() > max_map_file_bytes) {
    fail("the brush map is larger than the limit of {} MiB", max_map_file_bytes >> 20);
  }
  brushes::Reader(text, level).read();
}

}  // namespace surefoot::loaders
