#include "common/arguments.hpp"
#include "zombeesh/art/generator.hpp"

namespace {

class WriteArt final : public surefoot::app::Command {
 public:
  [[nodiscard]] surefoot::app::Help help() const override {
    return {.name = "zombeesh_art",
            .summary = "Write Zombeesh's sprites, tilesets and maps.",
            .examples = "  build/bin/zombeesh_art levels/zombeesh\n"};
  }

  void declare(surefoot::app::Arguments& arguments) override {
    arguments.required_file("FOLDER", folder_, "Where the files go");
  }

  void run() override {
    zombeesh::write_sprites(folder_);
    zombeesh::write_tilesets(folder_);
    zombeesh::write_maps(folder_);
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace

int main(int argc, char** argv) {
  WriteArt command;
  return surefoot::app::run_program(command, argc, argv);
}
