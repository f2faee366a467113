#include "common/arguments.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "harness/bench.hpp"
#include "harness/chart.hpp"
#include "harness/report.hpp"

namespace surefoot::bench {
namespace {

void require_same_work(const std::vector<Outcome>& outcomes) {
  for (const Outcome& outcome : outcomes) {
    for (const Outcome::Peer& peer : outcome.peers) {
      if (peer.installed && !peer.same_work) {
        throw app::InputError(outcome.name + ": " + peer.name +
                              " did not do the same work, so there is no ratio");
      }
    }
  }
}

class BenchCommand final : public app::Command {
 public:
  [[nodiscard]] app::Help help() const override {
    return {.name = "surefoot_bench",
            .summary = "Time Surefoot beside other engines on the same work.",
            .examples =
                "  ./run bench\n"
                "  ./run bench dungeon.obj castle.glb --filter walk --json\n"};
  }

  void declare(app::Arguments& arguments) override {
    arguments.values(
        "LEVEL", "FILE", [this](const std::string& file) { settings_.levels.emplace_back(file); },
        "OBJ, glTF, GLB or baked files in metres (default the bundled levels)");
    arguments.values(
        "--filter", "NAME", [this](const std::string& name) { settings_.filters.push_back(name); },
        "Runs the rows whose name holds this; may be repeated");
    arguments.whole("--repeats", settings_.repeats, 1, 1000,
                    "Runs of each side; the fastest counts");
    arguments.flag("--json", json_, "Prints the results as JSON");
    arguments.file("--save-json", json_file_, "Also writes the results to a file, as JSON");
    arguments.file("--chart", chart_, "Also draws the ratios, as an SVG");
  }

  void run() override {
    if (!json_file_.empty()) app::check_writable(json_file_);
    if (!chart_.empty()) app::check_writable(chart_);
    Bench bench(settings_);
    bench.run_rows();
    if (bench.outcomes().empty()) {
      const std::vector<std::string_view> names(bench.skipped().begin(), bench.skipped().end());
      throw app::UsageError("--filter: no row has that in its name; try " + app::either_of(names));
    }
    app::print(json_ ? report_json(bench.outcomes()) : report_table(bench.outcomes()));
    app::finish_printing();
    if (!json_file_.empty()) app::write_file(json_file_, report_json(bench.outcomes()));
    if (!chart_.empty()) app::write_file(chart_, draw_chart(bench.outcomes()));
    require_same_work(bench.outcomes());
  }

 private:
  BenchSettings settings_;
  std::filesystem::path json_file_, chart_;
  bool json_ = false;
};

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  surefoot::bench::BenchCommand command;
  return surefoot::app::run_program(command, argc, argv);
}
