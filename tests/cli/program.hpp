// Runs the real programs, as a user would, in a folder of their own.
#pragma once

#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "common/json_reader.hpp"
#include "support/scratch_files.hpp"

namespace surefoot::test {

using Words = std::vector<std::string>;

struct Output {
  /// -1 if a signal ended the program.
  int exit_code;
  std::string out, err;
};

class ProgramTest : public ScratchFiles {
 protected:
  /// Runs a program of the build. Standard output goes to `out_file`, if one is given.
  Output start(const std::string& program, const Words& arguments,
               const std::string& out_file = "");
  Output surefoot(const Words& arguments) { return start("surefoot", arguments); }
  /// Runs `surefoot` with `--json`, expects success, and parses what it prints.
  app::JsonValue json(Words arguments);
  /// Expects this exit code, no output, and a message that contains every one of `said`.
  void expect_failure(const Words& arguments, int exit_code, const Words& said);

  [[nodiscard]] std::string read(const std::filesystem::path& name) const;
  /// The names in the working folder, sorted.
  [[nodiscard]] Words files() const;

  /// The sanitizers reserve terabytes of address space, so memory cannot be capped under them.
  static bool can_cap_memory();
  /// The address space limit for programs started from now on, in MiB; 0 for no limit.
  std::size_t memory_cap = 0;

 private:
  std::list<io::JsonDocument> reports_;
};

}  // namespace surefoot::test
