#include "obj/obj.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "input/io.hpp"
#include "input/limits.hpp"
#include "mesh/triangulator.hpp"
#include "mesh/vertex_remapper.hpp"
#include "obj/statements.hpp"
#include "obj/vertices.hpp"

namespace surefoot::loaders {
namespace {

// The second pass: faces, with the names in force at each.
class FaceReader {
 public:
  FaceReader(std::vector<Vec3> vertices, LevelBuilder& level)
      : vertices_(std::move(vertices)), level_(level) {}

  void read(const Statements& statement) {
    const std::string_view keyword = statement.keyword();
    if (keyword == "v") {
      ++vertices_so_far_;
    } else if (keyword == "f" || keyword == "fo") {
      read_corners(statement);
      add_face();
    } else if (keyword == "o") {
      record_faces();
      object_ = choose(statement.arguments());
      group_ = {};
      target_.reset();
    } else if (keyword == "g") {
      record_faces();
      group_ = choose_among_groups(statement.arguments());
      target_.reset();
    } else if (keyword == "usemtl") {
      material_ = statement.arguments();
      target_.reset();
    }
  }

  // Tells the level of the faces since the last name.
  void record_faces() {
    if (unrecorded_ == 0) return;
    level_.record(is_skipped() ? LevelEffect::left_out : LevelEffect::blocks,
                  is_skipped() ? "named in `skip`" : "every face", object_name(),
                  std::exchange(unrecorded_, 0));
  }

  // Until now the triangles index the file's vertices. Gives each mesh those that it uses.
  void remap_vertices() {
    VertexRemapper remapper;
    const auto fill = [&](LevelMesh& mesh) {
      remapper.remap(mesh, 0, [&](std::uint32_t index) { return vertices_[index]; });
    };
    fill(level_.mesh(LevelBuilder::no_part));
    for (const auto& [name, part] : parts_) fill(level_.mesh(part));
  }

 private:
  struct Choice {
    std::string name = {};
    FilterAction action = FilterAction::keep;
    std::string matched = {};  // The name that decided the action.
  };

  struct Target {
    std::size_t part;
    std::uint32_t object, material;
  };

  const std::string& object_name() const {
    return object_.name.empty() ? group_.name : object_.name;
  }

  bool is_skipped() const {
    return object_.action == FilterAction::skip || group_.action == FilterAction::skip;
  }

  Choice choose(std::string_view name) {
    return {std::string(name), level_.action_for(name), std::string(name)};
  }

  // The format makes each word a group, yet exporters also write one name with spaces in it.
  Choice choose_among_groups(std::string_view names) {
    Choice choice = choose(names);
    while (!names.empty()) {
      const std::string_view name = take_word(names);
      if (const FilterAction action = level_.action_for(name); action > choice.action) {
        choice.action = action;
        choice.matched = name;
      }
    }
    return choice;
  }

  Target find_target() {
    std::size_t part = LevelBuilder::no_part;
    if (const Choice& owner = object_.action == FilterAction::separate ? object_ : group_;
        owner.action == FilterAction::separate) {
      const auto [entry, fresh] = parts_.try_emplace(owner.matched);
      if (fresh) entry->second = level_.add_part(owner.matched, {});
      part = entry->second;
    }
    return {part, level_.object(object_name()), level_.material(material_)};
  }

  // From "7", "7/2", "7//3" or "7/2/3". Only the first number matters to collision.
  std::uint32_t vertex_of(std::string_view corner) const {
    const char* const last = corner.data() + corner.size();
    std::int64_t number = 0;
    const auto [end, error] =
        std::from_chars(corner.data() + (corner.starts_with('+') ? 1 : 0), last, number);
    const auto fits_rest = [](char c) { return is_digit(c) || c == '/' || c == '-' || c == '+'; };
    if (error != std::errc() || (end != last && *end != '/') ||
        !std::all_of(end, last, fits_rest)) {
      fail("{} is not a vertex number", in_quotes(corner));
    }
    if (number == 0) fail("there is no vertex 0: they are numbered from 1");
    if (number > std::ssize(vertices_)) {
      fail("there is no vertex {}: the file has {}", number, vertices_.size());
    }
    if (number < -vertices_so_far_) {
      fail("there is no vertex {}: {} come before this line", number, vertices_so_far_);
    }
    return static_cast<std::uint32_t>(number > 0 ? number - 1 : vertices_so_far_ + number);
  }

  void read_corners(const Statements& statement) {
    face_.clear();
    std::string_view previous;
    std::string_view corner;
    for (std::string_view words = statement.arguments(); !words.empty();) {
      if (face_.size() == max_face_corners) {
        fail("the face has more corners than the limit of {}", max_face_corners);
      }
      previous = corner;
      corner = take_word(words);
      face_.push_back(vertex_of(corner));
    }
    if (face_.size() < 3) fail("a face needs three vertices, and this has {}", face_.size());
    // "f 10/1 11/2 1" at the very end has lost digits, and would name the wrong vertex.
    if (statement.unterminated() && previous.find('/') != std::string_view::npos &&
        corner.find('/') == std::string_view::npos) {
      fail("the last corner, {}, is incomplete", in_quotes(corner));
    }
  }

  void add_face() {
    unrecorded_ += face_.size() - 2;
    if (is_skipped()) return;
    if (!target_) target_ = find_target();
    LevelMesh& mesh = level_.mesh(target_->part);
    triangulator_.add(vertices_, face_, mesh.triangles);
    mesh.objects.resize(mesh.triangles.size(), target_->object);
    mesh.materials.resize(mesh.triangles.size(), target_->material);
  }

  std::vector<Vec3> vertices_;
  LevelBuilder& level_;
  std::int64_t vertices_so_far_ = 0;
  std::uint64_t unrecorded_ = 0;  // Triangles.
  Choice object_;
  Choice group_;
  std::string material_;
  std::optional<Target> target_;  // Found at the next face, so that unused names stay out.
  std::map<std::string, std::size_t> parts_;
  std::vector<std::uint32_t> face_;
  Triangulator triangulator_;
};

// Checks the limits before anything is built, so that an oversized file costs no memory.
void check_counts(std::string_view text) {
  if (text.size() / 2 <= max_level_triangles) return;  // A triangle takes at least two bytes.
  Budget vertices(max_level_vertices, "vertices"), triangles(max_level_triangles, "triangles");
  for_each_statement(text, [&](const Statements& statement) {
    if (statement.keyword() == "v") vertices.spend(1);
    if (statement.keyword() != "f" && statement.keyword() != "fo") return;
    std::size_t corners = 0;
    for (std::string_view words = statement.arguments(); !take_word(words).empty();) ++corners;
    triangles.spend(std::max<std::size_t>(corners, 2) - 2);
  });
}

}  // namespace

bool looks_like_obj(std::string_view text) {
  Statements first(text);
  return first.next() && is_obj_keyword(first.keyword());
}

void read_obj(std::string_view text, LevelBuilder& level) {
  check_counts(text);
  FaceReader faces(read_obj_vertices(text, level.to_level()), level);
  for_each_statement(text, [&](const Statements& statement) { faces.read(statement); });
  faces.record_faces();
  faces.remap_vertices();
}

}  // namespace surefoot::loaders
