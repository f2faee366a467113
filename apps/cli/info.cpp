// `surefoot info`: says what a level file holds.
#include "cli/commands.hpp"
#include "cli/level_report.hpp"
#include "cli/map_report.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/level.hpp"
#include "common/options.hpp"
#include "picture/solids_picture.hpp"

namespace surefoot::app {
namespace {

// The file with every mesh, whatever its names and physics extensions say. Empty if it has none.
Level3 whole_file(const std::filesystem::path& file, LevelOptions options) {
  options.ignore_name_hints = options.ignore_physics = true;
  Loaded<Level3> whole = load_level(file, options);
  return whole ? *std::move(whole) : Level3();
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
    arguments.required_file(
        "LEVEL", file_,
        "An OBJ, glTF, GLB, brush map or baked file, a Tiled map, an LDtk project or a plain grid");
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
          "--picture, --level, --solid, --one-way and --passable are for 2D maps; "
          "`surefoot walk --picture` draws a 3D level");
    }
    if (!json_) print_warnings(level.warnings);
    if (level.brush_map) return print(json_ ? brush_map_json(level) : brush_map_text(level));
    // Only a glTF can differ from its whole file, and a large OBJ takes long to read twice.
    const Level3 whole = file_.extension() == ".obj" ? level : whole_file(file_, options_);
    print(json_ ? level_json(whole, level) : level_text(whole, level));
  }

 private:
  void report_map() const {
    if (has_level_options(options_)) {
      throw UsageError("--scale, --up, --skip and the --ignore options are for 3D levels");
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
