// Scenarios, with the level files that they name. Their first ticks are played.
#include "common/errors.hpp"
#include "harness.hpp"
#include "scenario/player.hpp"

namespace surefoot::fuzz {
namespace {

template <int D>
void play_start(app::Scenario<D> scenario) {
  constexpr std::uint64_t ticks = 8;
  app::Player<D> player(std::move(scenario));
  while (player.tick() < std::min(player.last_tick(), ticks)) {
    player.step();
    for (std::size_t i = 0; i < player.character_count(); ++i) {
      const CharacterState<D> state = player.state(i);
      expect(is_finite(state.position) && is_finite(state.velocity),
             "a character's state is not finite");
    }
  }
}

}  // namespace

Verdict fuzz_scenario(std::string_view input) {
  const std::filesystem::path file = write_inputs("scenario.json", input);
  try {
    std::visit([](auto scenario) { play_start(std::move(scenario)); }, app::read_scenario(file));
  } catch (const app::InputError& error) {
    return checked_error(file, error.what());
  }
  return {};
}

}  // namespace surefoot::fuzz
