// `surefoot path`: finds a way through a 3D level.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "cli/character_options.hpp"
#include "cli/commands.hpp"
#include "cli/navigation.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/options.hpp"
#include "common/text.hpp"
#include "picture/nav_picture.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app {
namespace {

constexpr int exit_unreachable = 3;

const char* link_text(const NavLink* link) {
  if (link == nullptr) return "";
  if (link->kind == NavLinkKind::drop_under) return "  then walk off and turn back";
  return link->jumps() ? "  then jump" : "  then walk off";
}

std::string waypoints_text(const NavPath& path) {
  std::string text = "\n";
  for (const NavWaypoint& point : path.points()) {
    text += "  " + point_text(point.position) + link_text(point.link) + "\n";
  }
  return text;
}

class PathCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        .name = "path",
        .summary = "Find a way through a 3D level, with drops and jumps; exit 3 if there is none.",
        .examples =
            "  surefoot path levels/building.obj --from -11,0,-7 --to -6,6.6,0 --picture way.png\n"
            "  surefoot path castle.glb --from 0,0,0 --to 40,12,8 --jump 0 --json\n"
            "  surefoot path castle.glb --from 0,0,0 --to 40,12,8 --scenario way.json\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.required_file("LEVEL", file_, "An OBJ, glTF, GLB, brush map or baked file");
    arguments.value(
        "--from", "X,Y,Z", [this](const std::string& text) { from_ = parse_point<3>(text); },
        "Where the feet start, on or over a floor, after --scale and --up (required)");
    arguments.value(
        "--to", "X,Y,Z", [this](const std::string& text) { to_ = parse_point<3>(text); },
        "The goal (required)");
    character_.declare(arguments);
    declare_level_options(arguments, level_options_);
    declare_engine_options(arguments, threads_);
    declare_picture_option(arguments, picture_,
                           "Draws the mesh and the path on a plan of each floor");
    arguments.file("--scenario", scenario_,
                   "Writes a scenario in which the character walks the path");
    arguments.flag("--json", json_, "Prints the path as JSON");
  }

  void run() override {
    if (!from_ || !to_) throw UsageError("--from and --to are required");
    const NavSettings settings = character_.settings();
    for (const std::filesystem::path& output : {picture_, scenario_}) {
      if (output.empty()) continue;
      check_writable(output);
      if (std::error_code unread; std::filesystem::equivalent(output, file_, unread)) {
        throw UsageError(in_quotes(output.string()) + " is the level, which would be overwritten");
      }
    }
    const Level level = open_level(file_, level_options_);
    World3 world = navigable_world(level, settings, ThreadPool(static_cast<unsigned>(threads_)));
    const NavMesh mesh = world.nav_mesh();
    NavPath path;
    require(mesh.find_path(start_in(level, world), *to_, path), level.name);
    is_complete_ = path.complete();
    print(json_ ? json(path) : text(level, mesh, path));
    if (!scenario_.empty()) write_walk(world, path);
    if (!picture_.empty()) draw_path(level, mesh, path, *to_).save_png(picture_);
  }

  [[nodiscard]] int exit_code() const override { return is_complete_ ? 0 : exit_unreachable; }

 private:
  [[nodiscard]] Vec3 start_in(const Level& level, const World3& world) const {
    const CharacterDef3 def = world.nav_mesh().settings().character;
    const Found<Hit3> floor =
        world.floor_under(*from_ + Vec3{0, std::max(def.step, def.radius), 0});
    const Found<Vec3> start =
        world.nav_mesh().nearest(floor ? floor->point : *from_, 2 * def.radius + def.step);
    if (start) return *start;
    throw InputError(fmt::format(
        "{}: the start {} has no floor with room under it; the level reaches from {} to {}",
        level.name, point_text(*from_), point_text(level.bounds.min),
        point_text(level.bounds.max)));
  }

  static std::string json(const NavPath& path) {
    Json points = Json::array();
    for (const NavWaypoint& point : path.points()) points.push_back(point.position);
    return report_text(
        {{"complete", path.complete()}, {"length", path.length()}, {"points", points}});
  }

  [[nodiscard]] std::string text(const Level& level, const NavMesh& mesh,
                                 const NavPath& path) const {
    const double gap = distance(path.points().back().position, *to_);
    return table_row("level", level.name) + table_row("mesh", nav_mesh_text(mesh)) +
           table_row("path", path.complete()
                                 ? "complete"
                                 : fmt::format("incomplete: it ends {:.2f} from the goal", gap)) +
           table_row("length", fmt::format("{:.2f}", path.length())) + waypoints_text(path);
  }

  // Records the inputs of an agent that is sent along the path.
  void write_walk(World3& world, const NavPath& path) const {
    const NavSettings settings = world.nav_mesh().settings();
    CharacterDef3 def = settings.character;
    def.position = path.points().front().position + Vec3{0, def.radius / 2, 0};
    // At this rate a step is not split, so each has one input.
    const double rate = std::max(60.0, std::ceil(2 * settings.speed / def.radius));
    const CharacterId agent = require(world.add_agent({def.position}), "the character");
    const Vec3 end = path.points().back().position;
    require(world.give_order(agent, {.goal = end, .speed = settings.speed}), "the character");
    std::vector<HeldInput<3>> inputs;
    while (*world.list_orders(agent) > 0) {
      require(world.step_agents(1 / rate), "the character");
      append_tick(inputs, world.agent(agent)->input);
    }
    if (!world.arrivals()[0].reached) {
      print_warnings({{"the character gave up at " + point_text(world.state(agent)->position)}});
    }
    write_scenario(scenario_, {.description = fmt::format("A walk from {} to {}.",
                                                          point_text(*from_), point_text(end)),
                               .rate = rate,
                               .level = file_,
                               .level_options = level_options_,
                               .characters = {{def, inputs}}});
  }

  std::filesystem::path file_, picture_, scenario_;
  std::optional<Vec3> from_, to_;
  LevelOptions level_options_;
  CharacterOptions character_;
  std::uint64_t threads_ = 0;
  bool json_ = false;
  bool is_complete_ = true;
};

}  // namespace

std::unique_ptr<Command> path_command() { return std::make_unique<PathCommand>(); }

}  // namespace surefoot::app
