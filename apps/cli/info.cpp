// `surefoot info`: says what a level file holds.
#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/map_report.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json_writer.hpp"
#include "common/level.hpp"
#include "common/options.hpp"
#include "common/text.hpp"
#include "picture/solids_picture.hpp"

namespace surefoot::app {
namespace {

double area_of(const LevelMesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
    area += length(area_normal(corners_of(mesh, i)));
  return area;
}

std::string mesh_json(const Level3& level) {
  const Box3 bounds = bounds_of(level.mesh);
  std::vector<JsonObject> markers;
  for (const Marker& marker : level.markers) {
    markers.emplace_back().set("name", marker.name);
    markers.back().set("position", marker.pose.position);
  }
  JsonObject json;
  json.set("kind", "mesh");
  json.set_whole("triangles", level.mesh.triangles.size());
  json.set("bounds_min", bounds.min);
  json.set("bounds_max", bounds.max);
  json.set("area", area_of(level.mesh));
  json.set("object_names", level.object_names);
  json.set("material_names", level.material_names);
  json.set("markers", markers);
  return json.text();
}

// How many there are, and the first few.
std::string summary(std::span<const std::string> names) {
  constexpr std::size_t most = 8;
  std::string text = with_commas(names.size());
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    text += (i == 0 ? ": " : ", ") + in_quotes(names[i]);
  }
  return names.size() > most ? text + ", ... (--json lists all)" : text;
}

std::string mesh_text(const Level3& level) {
  const Box3 bounds = bounds_of(level.mesh);
  const auto triple = [](Vec3 v) { return fmt::format("{:.7g}, {:.7g}, {:.7g}", v.x, v.y, v.z); };
  std::vector<std::string> markers;
  markers.reserve(level.markers.size());
  for (const Marker& marker : level.markers) markers.push_back(marker.name);
  return table_row("kind", "mesh") +
         table_row("triangles", with_commas(level.mesh.triangles.size())) +
         table_row("bounds", triple(bounds.min) + "  to  " + triple(bounds.max)) +
         table_row("size", triple(bounds.max - bounds.min)) +
         table_row("area", fmt::format("{:.7g}", area_of(level.mesh))) +
         table_row("objects", summary(level.object_names)) +
         table_row("materials", summary(level.material_names)) +
         table_row("markers", summary(markers));
}

class InfoCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "info",
            .summary = "Say what a level or a map holds.",
            .examples =
                "  surefoot info levels/building.obj\n"
                "  surefoot info castle.glb --scale 0.01 --skip 'tree*' --json\n"
                "  surefoot info town.tmx --solid Houses --solid water --picture town.png\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.required_file("LEVEL", file_,
                            "An OBJ, glTF, GLB or baked file, a Tiled map or a plain grid");
    declare_level_options(arguments, options_);
    declare_map_options(arguments, map_options_);
    declare_picture_option(arguments, picture_, "Draws what is solid in a 2D map");
    arguments.flag("--json", json_, "Prints the report as JSON");
  }

  void run() override {
    if (is_map_file(file_)) return report_map();
    const Level3 level = require(load_level(file_, options_));
    if (!picture_.empty() || has_map_options(map_options_)) {
      throw UsageError(
          "--picture, --solid, --one-way and --passable are for 2D maps; "
          "`surefoot walk --picture` draws a 3D level");
    }
    print(json_ ? mesh_json(level) : mesh_text(level));
  }

 private:
  void report_map() const {
    if (has_level_options(options_)) {
      throw UsageError("--scale, --up and --skip are for 3D levels");
    }
    if (!picture_.empty()) check_writable(picture_);
    const Level2 map = open_map(file_, map_options_);
    if (!picture_.empty()) draw_solids(map).save_png(picture_);
    print(json_ ? map_json(map) : map_text(map));
  }

  std::filesystem::path file_, picture_;
  LevelOptions options_;
  MapOptions map_options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace surefoot::app
