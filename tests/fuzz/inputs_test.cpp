// Runs each fuzz target on its seeds and regression inputs. A failed check aborts, as in fuzzing.
#include <cstdio>

#include <gtest/gtest.h>

#include "common/files.hpp"
#include "fuzz_targets.hpp"
#include "harness.hpp"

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
  // A seed that is rejected would give the fuzzer little coverage.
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

// Left to Draco, each of these takes seconds or gigabytes, and does not crash.
TEST(DracoCounts, AreCheckedBeforeDracoBelievesThem) {
  const std::string flips =
      app::read_bytes(FUZZ_FOLDER "/regressions/compressed/two-billion-flips.drc", 1);
  EXPECT_TRUE(fuzz_compressed(flips).ends_with("its texture coordinates cannot be read"));

  // 1,000 faces and 3,000 points, with 400 attributes of 255 floats.
  using namespace std::string_literals;
  std::string wide = "DRACO\2\2\1\0\0\0\xe8\x07\xb8\x17\1"s + std::string(6000, 0) + "\1\x90\3";
  for (int i = 0; i < 400; ++i) wide += "\4\x09\xff\0\0"s;
  EXPECT_TRUE(fuzz_compressed(wide + std::string(400, 0)).ends_with("the limit of 2000 MiB"));
}

}  // namespace
}  // namespace surefoot::fuzz
