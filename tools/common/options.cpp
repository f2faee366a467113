#include "common/options.hpp"

#include <string_view>
#include <vector>

#include <surefoot/runtime.hpp>

#include "common/errors.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

constexpr double max_scale = 1e6;

// The instruction sets that this machine can run.
std::string usable_simd() {
  const Simd chosen = simd();
  std::vector<std::string_view> names;
  for (const Simd set : all_simd) {
    if (set_simd(set)) names.emplace_back(simd_name(set));
  }
  set_simd(chosen);
  return either_of(names);
}

void choose_simd(const std::string& name) {
  const Result<Simd> set = simd_from_name(name);
  if (set && set_simd(*set)) return;
  throw UsageError("on this machine it can be " + usable_simd() + ", not " + in_quotes(name));
}

UpAxis parse_axis(const std::string& name) {
  if (name == "y" || name == "Y") return UpAxis::y;
  if (name == "z" || name == "Z") return UpAxis::z;
  throw UsageError("expected y or z, not " + in_quotes(name));
}

}  // namespace

void declare_engine_options(Arguments& arguments, std::uint64_t& threads) {
  arguments.whole("--threads", threads, 0, ThreadPool::max_threads,
                  "Threads to use; 0 is one for each core");
  arguments.value("--simd", "NAME", choose_simd,
                  "Instruction set: " + usable_simd() + " (default the widest)");
}

void declare_level_options(Arguments& arguments, LevelOptions& options) {
  arguments.number("--scale", "F", options.scale, 1 / max_scale, max_scale,
                   "Multiplies the level: 0.01 for centimetres");
  arguments.value(
      "--up", "AXIS", [&options](const std::string& name) { options.up = parse_axis(name); },
      "The axis that points up in the file: y or z (default y)");
  arguments.values(
      "--skip", "NAME", [&options](const std::string& name) { options.skip.push_back(name); },
      "Leaves out objects; * is any text; may be repeated");
  arguments.flag("--ignore-name-hints", options.ignore_name_hints,
                 "Gives no meaning to glTF names such as UCX_Wall or Tree-noimp");
  arguments.flag("--ignore-physics", options.ignore_physics,
                 "Reads a glTF's meshes, and not its physics extensions");
}

bool has_level_options(const LevelOptions& options) {
  return options.scale != 1 || options.up != UpAxis::y || !options.skip.empty() ||
         options.ignore_name_hints || options.ignore_physics;
}

void declare_map_options(Arguments& arguments, MapOptions& options) {
  const auto add_to = [](std::vector<std::string>& names) {
    return [&names](const std::string& name) { names.push_back(name); };
  };
  arguments.values("--solid", "NAME", add_to(options.solid),
                   "A layer, class or property that is solid, or a grid's characters or tile "
                   "number; may be repeated (default collision, walls, solid and the like)");
  arguments.values("--one-way", "NAME", add_to(options.one_way),
                   "Likewise, what is solid only from above");
  arguments.values("--passable", "NAME", add_to(options.passable), "Likewise, what blocks nothing");
  arguments.value(
      "--level", "NAME", [&options](const std::string& name) { options.level = name; },
      "The level or world of an LDtk project (default its whole first world)");
}

bool has_map_options(const MapOptions& options) {
  return !options.solid.empty() || !options.one_way.empty() || !options.passable.empty() ||
         !options.level.empty();
}

void declare_picture_option(Arguments& arguments, std::filesystem::path& file,
                            const std::string& help, const std::string& option) {
  const auto read = [&file](const std::string& name) {
    file = name;
    if (file.extension() == ".png" || file.extension() == ".PNG") return;
    throw UsageError("expected a name that ends in .png, not " + in_quotes(name));
  };
  arguments.value(option, "FILE.png", read, help);
}

}  // namespace surefoot::app
