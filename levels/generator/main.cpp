#include "common/arguments.hpp"
#include "common/files.hpp"
#include "levels.hpp"

namespace {

using namespace surefoot;

class Generate final : public app::Command {
 public:
  [[nodiscard]] app::Help help() const override {
    return {.name = "surefoot_levels",
            .summary = "Write the bundled levels.",
            .examples = "  build/bin/surefoot_levels levels\n"};
  }

  void declare(app::Arguments& arguments) override {
    arguments.required_file("FOLDER", folder_, "Where the files go");
  }

  void run() override {
    app::write_file(folder_ / "building.obj", levels::building());
    app::write_file(folder_ / "fortress.txt", levels::fortress());
    app::write_file(folder_ / "ruins.obj", levels::ruins());
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace

int main(int argc, char** argv) {
  Generate command;
  return app::run_program(command, argc, argv);
}
