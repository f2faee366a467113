// `surefoot horde`: sends a crowd across a map by flow field, or through a level, and reports what
// a tick costs.
#include <algorithm>
#include <charconv>
#include <chrono>
#include <iterator>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/horde_level.hpp"
#include "cli/horde_map.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json_writer.hpp"
#include "common/level.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/state_hash.hpp"
#include "common/text.hpp"
#include "picture/solids_picture.hpp"

namespace surefoot::app {
namespace {

constexpr std::uint64_t default_units = 10'000, max_units = 10'000'000;
constexpr std::uint64_t max_ticks = 5'184'000;  // A day.
constexpr double tick_seconds = 1.0 / 60;

// The units, and the time that moving them has taken.
struct Horde {
  std::vector<UnitId> units;
  std::vector<Vec2> positions;
  std::chrono::duration<double, std::milli> time = {};

  void tick(HordeMap& ground, double speed, const Executor& executor) {
    const auto start = std::chrono::steady_clock::now();
    wanted.resize(units.size());
    require(ground.field().velocities(positions, speed, wanted, executor), "the horde");
    require(ground.world().set_wanted_velocities(units, wanted), "the horde");
    require(ground.world().step_crowd(tick_seconds, executor), "the horde");
    require(ground.world().unit_positions(units, positions), "the horde");
    time += std::chrono::steady_clock::now() - start;
  }

  [[nodiscard]] std::string hash() const {
    StateHash hash;
    for (const Vec2 position : positions) hash.add(position);
    return hash.text();
  }

  [[nodiscard]] std::string csv() const {
    std::string text = "unit,x,y\n";
    for (std::size_t i = 0; i < positions.size(); ++i) {
      fmt::format_to(std::back_inserter(text), "{},{},{}\n", i, positions[i].x, positions[i].y);
    }
    return text;
  }

  [[nodiscard]] double mean_distance(const FlowField& field) const {
    double sum = 0;
    for (const Vec2 position : positions) sum += field.distance(position).value_or(0);
    return sum / static_cast<double>(positions.size());
  }

  std::vector<Vec2> wanted = {};
};

class HordeCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "horde",
            .summary = "Send a crowd across a 2D map or a 3D level and report what a tick costs.",
            .examples =
                "  surefoot horde --picture horde.png\n"
                "  surefoot horde arena.map --units 100000 --threads 0 --json\n"
                "  surefoot horde town.tmx --solid Houses --goal 20.5,12 --positions end.csv\n"
                "  surefoot horde levels/building.obj --units 1000 --goal -6,6.6,0\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.file(
        "MAP", file_,
        "A Tiled map, an LDtk project, a plain grid or a 3D level (default the bundled fortress)");
    arguments.value(
        "--units", "N", [this](const std::string& text) { units_ = parse_units(text); },
        "How many (default 10000, or half of what fits)");
    arguments.number("--radius", "R", radius_, 0.02, 32, "In tiles, on a 2D map");
    arguments.number("--speed", "V", speed_, 0, 10'000, "Tiles or units a second");
    arguments.whole("--ticks", ticks_, 0, max_ticks, "At 60 a second");
    arguments.value(
        "--goal", "X,Y[,Z]", [this](const std::string& text) { parse_goal(text); },
        "In tiles, Y down (default the middle of the largest open region); or in a 3D level");
    arguments.whole("--seed", seed_, 0, UINT64_MAX, "Picks the starts");
    declare_map_options(arguments, map_options_);
    declare_level_options(arguments, level_options_);
    declare_engine_options(arguments, threads_);
    arguments.file("--positions", positions_, "Writes unit,x,y or unit,x,y,z at the end, as CSV");
    declare_picture_option(arguments, picture_, "Draws the map and the units at the end");
    arguments.flag("--json", json_, "Prints the report as JSON");
  }

  void run() override {
    for (const std::filesystem::path& output : {positions_, picture_}) {
      if (output.empty()) continue;
      check_writable(output);
      // A map may also be a CSV file, so `--positions` could name it.
      if (std::error_code unread; std::filesystem::equivalent(output, file_, unread)) {
        throw UsageError(in_quotes(output.string()) + " is the map, which would be overwritten");
      }
    }
    if (std::error_code unread;
        std::filesystem::is_regular_file(file_, unread) && !is_map_file(file_))
      return run_on_level();
    const Level2 map = open_map(file_, map_options_);
    if (goal3_) throw UsageError("--goal: expected two numbers, X,Y, on a 2D map");
    if (has_level_options(level_options_))
      throw UsageError("--scale, --up, --skip and the --ignore options are for 3D levels");
    HordeMap ground(map, file_.string(), radius_, goal_);
    Horde horde = spawn(ground);
    const double distance_before = horde.mean_distance(ground.field());
    const ThreadPool pool(static_cast<unsigned>(threads_));
    {
      Progress progress("marching", ticks_);
      for (std::uint64_t tick = 1; tick <= ticks_; ++tick) {
        horde.tick(ground, speed_, pool);
        progress.update(tick);
      }
    }
    report(ground, horde, distance_before, pool.threads());
    if (!positions_.empty()) write_file(positions_, horde.csv());
    if (!picture_.empty()) draw(map, ground, horde);
  }

 private:
  void parse_goal(const std::string& text) {
    if (std::count(text.begin(), text.end(), ',') == 2) {
      goal3_ = parse_point<3>(text);
    } else {
      goal_ = parse_point<2>(text);
    }
  }

  void run_on_level() const {
    if (goal_) throw UsageError("--goal: expected three numbers, X,Y,Z, in a 3D level");
    if (has_map_options(map_options_) || radius_ != UnitDef().radius) {
      throw UsageError("--radius, --level, --solid, --one-way and --passable are for 2D maps");
    }
    run_level_horde({file_, positions_, picture_, level_options_, units_, goal3_, default_units,
                     ticks_, seed_, threads_, speed_, json_});
  }

  static std::uint64_t parse_units(const std::string& text) {
    std::uint64_t count = 0;
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error == std::errc() && *rest == '\0' && count >= 1 && count <= max_units) return count;
    throw UsageError("expected a whole number from 1 to " + with_commas(max_units) + ", not " +
                     in_quotes(text));
  }

  [[nodiscard]] Horde spawn(HordeMap& ground) const {
    const auto spawn_points = [&](std::uint64_t count) {
      Random random(seed_);
      return ground.spawn_points(count, random);
    };
    const std::uint64_t count = units_ ? *units_ : (spawn_points(2 * default_units).size() + 1) / 2;
    Horde horde = {{}, spawn_points(count)};
    if (horde.positions.empty() || horde.positions.size() < count) {
      throw InputError(fmt::format(
          "{}: only {} units of radius {:g} fit on the ground from which the goal {:g},{:g} can be "
          "reached",
          file_.string(), horde.positions.size(), radius_, ground.goal().x, ground.goal().y));
    }
    for (const Vec2 position : horde.positions) {
      horde.units.push_back(require(ground.world().add_unit({position, radius_}), "the horde"));
    }
    return horde;
  }

  void report(const HordeMap& ground, const Horde& horde, double distance_before,
              unsigned threads) const {
    const double ms_per_tick = ticks_ == 0 ? 0 : horde.time.count() / static_cast<double>(ticks_);
    const double distance = horde.mean_distance(ground.field());
    const auto [goal_x, goal_y] = ground.goal();
    if (!json_) {
      print(table_row("map", file_.string()) +
            table_row("horde",
                      fmt::format("{} for {} toward {:g},{:g}", counted(horde.units.size(), "unit"),
                                  counted(ticks_, "tick"), goal_x, goal_y)) +
            table_row("way to go",
                      fmt::format("{:.1f} tiles each, from {:.1f}", distance, distance_before)) +
            table_row("one tick",
                      fmt::format("{:.3f} ms on {}", ms_per_tick, counted(threads, "thread"))) +
            table_row("simd", simd_name(simd())) + table_row("hash", horde.hash()));
      return;
    }
    print(report_text({{"map", file_.string()},
                       {"units", horde.units.size()},
                       {"ticks", ticks_},
                       {"goal_x", goal_x},
                       {"goal_y", goal_y},
                       {"mean_distance", distance},
                       {"ms_per_tick", ms_per_tick},
                       {"threads", threads},
                       {"simd", simd_name(simd())},
                       {"hash", horde.hash()}}));
  }

  void draw(const Level2& map, HordeMap& ground, const Horde& horde) const {
    constexpr Color standing = Color::hex(0xd93025), walking = Color::hex(0x188038),
                    goal = Color::hex(0xfbbc04);
    std::vector<Vec2> velocities(horde.units.size());
    require(ground.world().unit_velocities(horde.units, velocities), "the horde");
    std::vector<ColoredDisc> discs;
    for (std::size_t i = 0; i < velocities.size(); ++i) {
      const double pace = speed_ > 0 ? std::min(length(velocities[i]) / speed_, 1.0) : 0;
      discs.push_back({{horde.positions[i], radius_}, mix(standing, walking, pace)});
    }
    const double goal_radius = std::max(radius_ / 2, length(map.bounds.max - map.bounds.min) / 250);
    discs.push_back({{ground.goal(), goal_radius}, goal});
    draw_solids(map, discs).save_png(picture_);
  }

  std::filesystem::path file_ = bundled_level("fortress.txt");
  std::filesystem::path positions_, picture_;
  MapOptions map_options_;
  std::optional<std::uint64_t> units_;
  LevelOptions level_options_;
  std::optional<Vec2> goal_;
  std::optional<Vec3> goal3_;
  double radius_ = UnitDef().radius, speed_ = 3;
  std::uint64_t ticks_ = 600, seed_ = 1, threads_ = 1;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> horde_command() { return std::make_unique<HordeCommand>(); }

}  // namespace surefoot::app
