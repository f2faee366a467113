// `surefoot bake`: writes a level as a file that the core opens with no loader.
#include <fstream>

#include <fmt/core.h>
#include <surefoot/bake_files.hpp>
#include <surefoot/baked.hpp>

#include "cli/character_options.hpp"
#include "cli/commands.hpp"
#include "cli/navigation.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/level.hpp"
#include "common/options.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

namespace fs = std::filesystem;

template <int D>
std::string summary_of(std::span<const std::byte> bytes, const std::string& name) {
  std::uint64_t triangles = 0, solids = 0;
  std::vector<std::string> warnings;
  std::array<std::uint64_t, static_cast<std::size_t>(BakedKind::trigger) + 1> counts = {};
  const auto count = [&](const BakedItem<D>& item) {
    triangles += item.mesh.triangles.size();
    solids += item.solids.size();
    if (item.kind == BakedKind::data && item.class_name == "warning")
      warnings.push_back(fmt::format("{}: {}", name, item.name));
    ++counts[static_cast<std::size_t>(item.kind)];
  };
  require(open_baked(bytes, count), name);
  print_warnings(warnings);
  const auto of = [&](BakedKind kind, std::string_view noun) {
    return counted(counts[static_cast<std::size_t>(kind)], noun);
  };
  if (D == 2) return of(BakedKind::layer, "tile layer") + ", " + of(BakedKind::marker, "object");
  std::string text = counted(triangles, "triangle");
  if (solids > 0) text += ", " + counted(solids, "convex solid");
  text += ", " + of(BakedKind::part, "part");
  if (counts.back() > 0) text += ", " + of(BakedKind::trigger, "trigger");
  return text + ", " + of(BakedKind::marker, "marker") + ", " + of(BakedKind::material, "material");
}

class BakeCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "bake",
            .summary = "Write a level or a map as one file that a game opens with no loader.",
            .examples =
                "  surefoot bake levels/building.obj -o building.baked\n"
                "  surefoot bake castle.glb --scale 0.01 --separate 'door*' -o castle.baked\n"
                "  surefoot bake castle.glb --navigation --jump 1.5 -o castle.baked\n"
                "  surefoot bake town.tmx --solid Houses --pixels -o town.baked\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.required_file(
        "LEVEL", file_,
        "An OBJ, glTF, GLB, brush map or baked file, a Tiled map, an LDtk project or a plain grid");
    arguments.required_file("-o,--output", output_, "The file to write");
    declare_level_options(arguments, options_);
    arguments.values(
        "--separate", "NAME",
        [this](const std::string& name) { options_.separate.push_back(name); },
        "Keeps objects apart, such as doors; * is any text; may be repeated");
    declare_map_options(arguments, map_options_);
    arguments.flag("--pixels", pixels_, "Bakes a map in pixels, not in tiles");
    arguments.flag("--navigation", navigation_, "Adds a navigation mesh for this character:");
    character_.declare(arguments);
  }

  void run() override {
    check_output();
    const bool is_map = is_map_file(file_);
    const std::vector<std::byte> bytes = is_map ? baked_map() : baked_level();
    const std::string summary =
        is_map ? summary_of<2>(bytes, file_.string()) : summary_of<3>(bytes, file_.string());
    write_file(output_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    print(table_row("baked", output_.string()) + table_row("holds", summary) +
          (navigation_ ? table_row("navigation", nav_mesh_text(mesh_)) : "") +
          table_row("size", counted(bytes.size(), "byte")));
  }

 private:
  // A mistyped command must not overwrite a source level, so only a baked file may be replaced.
  void check_output() const {
    check_writable(output_);
    std::error_code absent;
    if (!fs::is_regular_file(output_, absent) || fs::file_size(output_, absent) == 0) return;
    std::array<char, 8> start = {};
    std::ifstream(output_, std::ios::binary).read(start.data(), start.size());
    if (baked_dimensions(std::as_bytes(std::span(start))) != 0) return;
    throw InputError(output_.string() + ": it is not a baked level, so it is not replaced");
  }

  // Parts, such as doors, are left out of it.
  std::vector<std::byte> stored_nav_mesh() {
    Level level = {file_.string(), require(load_level(file_, options_)).mesh, {}, {}};
    finish_level(level);
    mesh_ = navigable_world(level, character_.settings(), ThreadPool()).nav_mesh();
    std::vector<std::byte> bytes(mesh_.store({}));
    mesh_.store(bytes);
    return bytes;
  }

  std::vector<std::byte> baked_level() {
    const std::vector<std::byte> stored =
        navigation_ ? stored_nav_mesh() : std::vector<std::byte>();
    const BakedItem3 item = {.kind = BakedKind::data, .class_name = nav_mesh_class, .data = stored};
    std::vector<std::byte> bytes =
        require(bake_level(file_, options_, {&item, navigation_ ? 1U : 0U}));
    if (pixels_ || has_map_options(map_options_)) {
      throw UsageError("--pixels, --level, --solid, --one-way and --passable are for 2D maps");
    }
    return bytes;
  }

  std::vector<std::byte> baked_map() {
    if (has_level_options(options_) || !options_.separate.empty()) {
      throw UsageError(
          "--scale, --up, --skip, --separate and the --ignore options are for 3D levels");
    }
    if (navigation_) throw UsageError("--navigation is for 3D levels");
    if (pixels_) map_options_.units = MapUnits::pixels;
    return require(bake_map(file_, map_options_));
  }

  fs::path file_, output_;
  LevelOptions options_;
  MapOptions map_options_;
  CharacterOptions character_;
  NavMesh mesh_;
  bool pixels_ = false, navigation_ = false;
};

}  // namespace

std::unique_ptr<Command> bake_command() { return std::make_unique<BakeCommand>(); }

}  // namespace surefoot::app
