// How a command declares its arguments. It hides CLI11, which is slow to compile, and checks every
// value in the same strict way. A bad value is a `UsageError`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include <surefoot/math.hpp>

namespace CLI {
class App;
}

namespace surefoot::app {

/// Binds names such as "--seconds", or "LEVEL" for a positional argument, to variables. A
/// variable's value at that time is its default. `kind` is the value's placeholder in the help.
class Arguments {
 public:
  using Reader = std::function<void(const std::string& value)>;

  explicit Arguments(CLI::App& app) : app_(&app) {}

  void flag(const std::string& name, bool& value, const std::string& help);
  void number(const std::string& name, const std::string& kind, double& value, double low,
              double high, const std::string& help);
  void whole(const std::string& name, std::uint64_t& value, std::uint64_t low, std::uint64_t high,
             const std::string& help);
  void file(const std::string& name, std::filesystem::path& value, const std::string& help);
  void required_file(const std::string& name, std::filesystem::path& value,
                     const std::string& help);
  /// Any other value. `read` may throw `UsageError`, and the name is put before its message.
  void value(const std::string& name, const std::string& kind, const Reader& read,
             const std::string& help);
  /// A value that may be given many times. `read` is called for each.
  void values(const std::string& name, const std::string& kind, const Reader& read,
              const std::string& help);

 private:
  CLI::App* app_;
};

/// For a `Reader`: parses a number within inclusive limits, or a point such as "1.5,0,-2".
double parse_number(const std::string& text, double low, double high);
template <int D>
Vec<D> parse_point(const std::string& text);

/// The words that introduce a program or a command in its help.
struct Help {
  std::string name, summary, examples;
};

/// A subcommand, or the whole of a program that has none.
class Command {
 public:
  virtual ~Command() = default;

  [[nodiscard]] virtual Help help() const = 0;
  /// Binds the arguments to members of the command.
  virtual void declare(Arguments& arguments) = 0;
  /// Does the work. Throws `InputError` or `UsageError`.
  virtual void run() = 0;
  /// The program's exit code, once `run` has returned.
  [[nodiscard]] virtual int exit_code() const { return 0; }
};

/// Runs the command that the arguments name, reports any failure, and gives the exit code.
int run_program(const Help& program, std::span<const std::unique_ptr<Command>> commands, int argc,
                const char* const* argv);

/// The same for a program that is a single command.
int run_program(Command& command, int argc, const char* const* argv);

}  // namespace surefoot::app
