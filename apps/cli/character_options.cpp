#include "cli/character_options.hpp"

#include <fmt/core.h>

#include "common/errors.hpp"

namespace surefoot::app {
namespace {

constexpr double min_size = 1e-4, max_size = 1e6;

void declare_scaled(Arguments& arguments, const std::string& name, const std::string& kind,
                    std::optional<double>& value, const std::string& help) {
  arguments.value(
      name, kind, [&value](const std::string& text) { value = parse_number(text, min_size, 1e8); },
      help + " at a height of 1.8, and in proportion)");
}

}  // namespace

void CharacterOptions::declare(Arguments& arguments) {
  CharacterDef3& character = settings_.character;
  arguments.number("--radius", "R", character.radius, min_size, max_size, "Half its width");
  arguments.number("--height", "H", character.height, min_size, max_size,
                   "Its height, from the feet up");
  arguments.number("--step", "S", character.step, 0, max_size, "The highest ledge it walks onto");
  arguments.number("--slope", "D", character.slope, 0, 89, "The steepest ground, in degrees");
  arguments.number("--jump", "HEIGHT", settings_.jump, 0, max_size, "How high it jumps");
  arguments.number("--ledge-catch", "H", character.ledge_catch, 0, max_size,
                   "In the air, it mounts a ledge this far above its feet");
  declare_scaled(arguments, "--speed", "V", speed_, "How fast it runs (default 5");
  declare_scaled(arguments, "--gravity", "G", gravity_, "Its acceleration in a fall (default 20");
}

NavSettings CharacterOptions::settings() const {
  NavSettings settings = settings_;
  CharacterDef3& character = settings.character;
  if (character.height < 2 * character.radius) {
    throw UsageError(fmt::format("--height: {:g} is less than twice the radius of {:g}",
                                 character.height, character.radius));
  }
  const double size = character.height / CharacterDef3().height;
  settings.speed = speed_.value_or(settings.speed * size);
  character.gravity = gravity_.value_or(character.gravity * size);
  return settings;
}

}  // namespace surefoot::app
