#include "common/arguments.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <vector>

#include <fmt/core.h>
#include <CLI/CLI.hpp>
#include <surefoot/log.hpp>
#include <surefoot/runtime.hpp>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/text.hpp"

namespace surefoot::app {
namespace {

constexpr int exit_bad_input = 1;
constexpr int exit_bad_usage = 2;

// Set in advance, since the out-of-memory message cannot allocate.
std::string program_name, main_file;
std::terminate_handler previous_terminate = nullptr;

void print_out_of_memory() {
  std::fprintf(stderr, "%s: out of memory%s%s\n", program_name.c_str(),
               main_file.empty() ? "" : " while working on ", main_file.c_str());
}

// Exits with a message when memory runs out in the core or in a destructor, where nothing can
// throw.
void exit_when_memory_runs_out() {
  set_fatal_handler([](const char* message) {
    if (std::string_view(message) == "out of memory") {
      print_out_of_memory();
      std::_Exit(exit_bad_input);
    }
    std::fprintf(stderr, "%s: %s\n", program_name.c_str(), message);
  });
  if (previous_terminate != nullptr) return;
  previous_terminate = std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::bad_alloc&) {
      fatal("out of memory");
    } catch (...) {
      previous_terminate();
    }
    previous_terminate();
  });
}

// CLI11's own conversions would take "nan", wrap "-1" round and read "010" as eight.
template <class T>
bool parse_within(std::string_view text, T low, T high, T& value) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && value >= low && value <= high;
}

CLI::Option* add(CLI::App& app, const std::string& name, const std::string& kind,
                 const Arguments::Reader& read, const std::string& help) {
  const CLI::callback_t read_all = [name, read](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) read(value);
    } catch (const UsageError& error) {
      throw UsageError(name + ": " + error.what());
    }
    return true;
  };
  return app.add_option(name, read_all, help)->type_name(name.starts_with('-') ? kind : "");
}

Arguments::Reader file_reader(const std::string& name, std::filesystem::path& value) {
  return [&value, is_option = name.starts_with('-')](const std::string& text) {
    if (text.empty()) throw UsageError("the file's name is empty");
    value = text;
    if (!is_option) main_file = printable(text);
  };
}

void describe(CLI::App& app, const Help& help) {
  app.footer("Examples:\n" + help.examples);
  app.get_formatter()->column_width(24);
}

void print_error(std::string_view program, std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", program, printable(message)).c_str(), stderr);
}

int print_usage_error(const CLI::App& app, std::string_view message) {
  print_error(app.get_name(), message);
  std::string command = app.get_name();
  for (const CLI::App* chosen : app.get_subcommands()) command += " " + chosen->get_name();
  std::fputs(fmt::format("Try '{} --help'.\n", command).c_str(), stderr);
  return exit_bad_usage;
}

int run_command(Command& command) {
  command.run();
  return command.exit_code();
}

int parse_and_run(CLI::App& app, int argc, const char* const* argv,
                  const std::function<int()>& run) {
  set_log_callback({});  // The programs report each error themselves, with its file and place.
  app.set_version_flag("--version", app.get_name() + " " SUREFOOT_VERSION);
  program_name = app.get_name();
  exit_when_memory_runs_out();
  try {
    int exit_code = 0;
    try {
      app.parse(argc, argv);
      exit_code = run();
    } catch (const CLI::CallForHelp&) {
      print(app.help());
    } catch (const CLI::CallForVersion& version) {
      print(fmt::format("{}\n", version.what()));
    }
    finish_printing();
    return exit_code;
  } catch (const CLI::ParseError& error) {
    return print_usage_error(app, error.what());
  } catch (const UsageError& error) {
    return print_usage_error(app, error.what());
  } catch (const std::bad_alloc&) {
    print_out_of_memory();
  } catch (const std::exception& error) {
    print_error(app.get_name(), error.what());
  }
  return exit_bad_input;
}

}  // namespace

double parse_number(const std::string& text, double low, double high) {
  if (double value = 0; parse_within(text, low, high, value)) return value;
  throw UsageError(
      fmt::format("expected a number from {:g} to {:g}, not {}", low, high, in_quotes(text)));
}

template <int D>
Vec<D> parse_point(const std::string& text) {
  Vec<D> point;
  std::string_view rest = text;
  for (int axis = 0; axis < D; ++axis) {
    const std::size_t end = axis + 1 < D ? rest.find(',') : rest.size();
    if (end == std::string_view::npos ||
        !parse_within(rest.substr(0, end), -max_coordinate, max_coordinate, point[axis])) {
      throw UsageError(
          fmt::format("expected {}, not {}",
                      D == 2 ? "two numbers such as 20.5,12" : "three numbers such as 1.5,0,-2",
                      in_quotes(text)));
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
    if (rest.starts_with(' ')) rest.remove_prefix(1);
  }
  return point;
}

template Vec2 parse_point<2>(const std::string&);
template Vec3 parse_point<3>(const std::string&);

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag_callback(name, [&value] { value = true; }, help);
}

void Arguments::number(const std::string& name, const std::string& kind, double& value, double low,
                       double high, const std::string& help) {
  const auto read = [&value, low, high](const std::string& text) {
    value = parse_number(text, low, high);
  };
  add(*app_, name, kind, read, fmt::format("{} (default {:g})", help, value));
}

void Arguments::whole(const std::string& name, std::uint64_t& value, std::uint64_t low,
                      std::uint64_t high, const std::string& help) {
  const auto read = [&value, low, high](const std::string& text) {
    if (parse_within(text, low, high, value)) return;
    throw UsageError(
        fmt::format("expected a whole number from {} to {}, not {}", low, high, in_quotes(text)));
  };
  add(*app_, name, "N", read, fmt::format("{} (default {})", help, value));
}

void Arguments::file(const std::string& name, std::filesystem::path& value,
                     const std::string& help) {
  add(*app_, name, "FILE", file_reader(name, value), help);
}

void Arguments::required_file(const std::string& name, std::filesystem::path& value,
                              const std::string& help) {
  add(*app_, name, "FILE", file_reader(name, value), help)->required();
}

void Arguments::value(const std::string& name, const std::string& kind, const Reader& read,
                      const std::string& help) {
  add(*app_, name, kind, read, help);
}

void Arguments::values(const std::string& name, const std::string& kind, const Reader& read,
                       const std::string& help) {
  CLI::Option* option = add(*app_, name, kind, read, help)->take_all();
  // An option takes one value each time, so that it does not swallow a file that follows it.
  if (!name.starts_with('-')) option->expected(0, -1)->allow_extra_args();
}

int run_program(const Help& program, std::span<const std::unique_ptr<Command>> commands, int argc,
                const char* const* argv) {
  CLI::App app(program.summary, program.name);
  describe(app, program);
  app.require_subcommand(0, 1);
  std::vector<CLI::App*> parsers;
  std::vector<std::string_view> names;
  for (const auto& command : commands) {
    const Help help = command->help();
    parsers.push_back(app.add_subcommand(help.name, help.summary)->group("Commands"));
    names.emplace_back(parsers.back()->get_name());
    describe(*parsers.back(), help);
    Arguments arguments(*parsers.back());
    command->declare(arguments);
  }
  const std::string known = "the command is one of " + either_of(names);
  if (argc > 1 && argv[1][0] != '-' &&
      std::find(names.begin(), names.end(), argv[1]) == names.end()) {
    return print_usage_error(app, fmt::format("{}, not {}", known, in_quotes(argv[1])));
  }
  return parse_and_run(app, argc, argv, [&] {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (parsers[i]->parsed()) return run_command(*commands[i]);
    }
    throw UsageError("nothing to do; " + known);
  });
}

int run_program(Command& command, int argc, const char* const* argv) {
  const Help help = command.help();
  CLI::App app(help.summary, help.name);
  describe(app, help);
  Arguments arguments(app);
  command.declare(arguments);
  return parse_and_run(app, argc, argv, [&] { return run_command(command); });
}

}  // namespace surefoot::app
