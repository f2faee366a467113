// `surefoot run`: plays a scenario and prints the trace.
#include <iterator>
#include <string>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "common/files.hpp"
#include "common/options.hpp"
#include "common/progress.hpp"
#include "scenario/player.hpp"

namespace surefoot::app {
namespace {

template <int D>
void print_tick(const Player<D>& player) {
  std::string rows;
  const auto out = std::back_inserter(rows);
  for (std::size_t i = 0; i < player.character_count(); ++i) {
    const CharacterState<D> state = player.state(i);
    fmt::format_to(out, "{},{},", player.tick(), i);
    // fmt writes the fewest digits that read back as the same double.
    for (int axis = 0; axis < D; ++axis) fmt::format_to(out, "{},", state.position[axis]);
    fmt::format_to(out, "{:d}\n", state.grounded);
  }
  print(rows);
}

class RunCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "run",
            .summary = "Play a scenario and print where each character is on each tick, as CSV.",
            .examples =
                "  surefoot run stairs.json > trace.csv\n"
                "  surefoot run stairs.json --every 60 --simd scalar\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.required_file("SCENARIO", file_, "A JSON file; see docs/scenarios.md");
    arguments.whole("--every", every_, 1, UINT64_MAX, "Prints tick 0, every Nth tick and the last");
    declare_engine_options(arguments, threads_);
  }

  void run() override {
    std::visit([this](auto scenario) { play(std::move(scenario)); }, read_scenario(file_));
  }

 private:
  template <int D>
  void play(Scenario<D> scenario) const {
    Player<D> player(std::move(scenario));
    const ThreadPool pool(static_cast<unsigned>(threads_));
    Progress progress("playing", player.last_tick());
    const bool rows_show_progress = printing_to_terminal();
    print(D == 2 ? "tick,character,x,y,grounded\n" : "tick,character,x,y,z,grounded\n");
    print_tick(player);
    while (player.tick() < player.last_tick()) {
      player.step(pool);
      if (player.tick() % every_ == 0 || player.tick() == player.last_tick()) print_tick(player);
      if (!rows_show_progress) progress.update(player.tick());
    }
  }

  std::filesystem::path file_;
  std::uint64_t every_ = 1;
  std::uint64_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace surefoot::app
