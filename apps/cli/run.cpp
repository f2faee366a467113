// `surefoot run`: plays a scenario and prints the trace.
#include <iterator>
#include <string>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "common/files.hpp"
#include "common/progress.hpp"
#include "scenario/player.hpp"

namespace surefoot::app {
namespace {

void print_tick(const Player& player) {
  std::string rows;
  for (std::size_t i = 0; i < player.character_count(); ++i) {
    const CharacterState3 state = player.state(i);
    // fmt writes the fewest digits that read back as the same double.
    fmt::format_to(std::back_inserter(rows), "{},{},{},{},{},{:d}\n", player.tick(), i,
                   state.position.x, state.position.y, state.position.z, state.grounded);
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
    Player player(read_scenario(file_));
    const ThreadPool pool(static_cast<unsigned>(threads_));
    Progress progress("playing", player.last_tick());
    const bool rows_show_progress = printing_to_terminal();
    print("tick,character,x,y,z,grounded\n");
    print_tick(player);
    while (player.tick() < player.last_tick()) {
      player.step(pool);
      if (player.tick() % every_ == 0 || player.tick() == player.last_tick()) print_tick(player);
      if (!rows_show_progress) progress.update(player.tick());
    }
  }

 private:
  std::filesystem::path file_;
  std::uint64_t every_ = 1;
  std::uint64_t threads_ = 1;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace surefoot::app
