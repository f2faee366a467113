// Gives each fuzz target its kept inputs. A broken promise ends the program, as it does when
// fuzzing.
#include <cstdio>

#include <gtest/gtest.h>

#include "common/files.hpp"
#include "frame.hpp"
#include "fuzz_targets.hpp"

namespace surefoot::fuzz {

#define DECLARE(name) Target fuzz_##name;
FUZZ_TARGETS(DECLARE)

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> inputs_in(const char* kind, const char* target) {
  std::error_code absent;
  return {fs::directory_iterator(fs::path(FUZZ_FOLDER) / kind / target, absent), {}};
}

void replay(const char* name, Target* target) {
  const auto verdict_on = [&](const fs::path& file) {
    std::fprintf(stderr, "%s\n", file.string().c_str());
    return target(app::read_bytes(file, 1));
  };
  // A seed that is refused would lead the fuzzer nowhere.
  const std::vector<fs::path> seeds = inputs_in("seeds", name);
  EXPECT_FALSE(seeds.empty());
  for (const fs::path& file : seeds) EXPECT_EQ(verdict_on(file), "") << file;
  for (const fs::path& file : inputs_in("regressions", name)) {
    EXPECT_EQ(verdict_on(file).find("not enough memory"), std::string::npos) << file;
  }
}

#define REPLAY(name) \
  TEST(KeptInputs, name) { replay(#name, fuzz_##name); }
FUZZ_TARGETS(REPLAY)

}  // namespace
}  // namespace surefoot::fuzz
