// The log callback, and its default.
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <surefoot/surefoot.hpp>

namespace surefoot::test {
namespace {

using Messages = std::vector<std::string>;
const Vec3 not_a_number = {std::nan(""), 0, 0};

class Log : public testing::Test {
 protected:
  Log() {
    set_log_callback([this](const Error& error) { logged.emplace_back(error.message); });
  }
  ~Log() override { set_log_callback(&log_to_stderr); }

  Messages logged;
  World3 world;
  const CharacterId hero = *world.add_character({});
};

TEST_F(Log, GetsEachMisuseOnceWhateverTheKindOfResult) {
  const Messages returned = {
      world.move(hero, {.velocity = not_a_number}, 0.1).error().message,
      world.add_character({.radius = -1}).error().message,  // Passed on from result to result.
      world.remove({}).error().message,
      world.cast_ray({not_a_number, {0, 1, 0}}).error().message,
      world.overlap_any(Sphere{{}, -1}).error().message,
      world.load({}).error().message};
  EXPECT_EQ(logged, returned);
}

TEST_F(Log, IsNotToldOfOrdinaryOutcomes) {
  world.add(Box3{{-1, 2, -1}, {1, 3, 1}});
  EXPECT_EQ(world.set_height(hero, 2.5).error().code, ErrorCode::blocked);
  EXPECT_FALSE(world.cast_ray({{9, 9, 9}, {0, 1, 0}}));
  EXPECT_FALSE(world.overlap_any(Sphere{{9, 9, 9}, 1}));
  EXPECT_TRUE(world.move(hero, {}, 0.1));
  EXPECT_FALSE(set_simd(simd() == Simd::neon ? Simd::wasm : Simd::neon));
  EXPECT_EQ(logged, Messages());
}

TEST_F(Log, CanBeMutedForAWhile) {
  {
    const MutedLog muted;
    EXPECT_FALSE(world.remove({}));
  }
  EXPECT_EQ(logged.size(), 0U);
  world.remove({});
  EXPECT_EQ(logged.size(), 1U);
}

TEST_F(Log, ACallbackMayFailACallItself) {
  int calls = 0;
  set_log_callback([&calls](const Error&) {
    ++calls;
    World3().remove({});
  });
  world.remove({});
  EXPECT_EQ(calls, 1);
}

// Each runs in a new process, where nothing has been printed yet.
class LogDeathTest : public testing::Test {
 protected:
  LogDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

[[noreturn]] void misuse_on_threads() {
  const World3 world;
  const ThreadPool pool(4);
  const Executor executor = pool;
  executor(1000, [&](std::size_t) { (void)world.state({}); });
  log_to_stderr(
      {ErrorCode::invalid_argument, std::string(world.state({}).error().message).c_str()});
  log_to_stderr({ErrorCode::invalid_argument, "another"});
  set_log_callback({});
  World3().add_character({.radius = -1});
  std::_Exit(0);
}

TEST_F(LogDeathTest, ByDefaultEachMessageIsPrintedOnce) {
  EXPECT_EXIT(misuse_on_threads(), testing::ExitedWithCode(0),
              "^surefoot: [a-z ,]*character[a-z ,]*\nsurefoot: another\n$");
}

[[noreturn]] void flood() {
  for (int i = 1; i <= 2000; ++i) {
    log_to_stderr({ErrorCode::invalid_argument, std::to_string(i).c_str()});
  }
  std::_Exit(0);
}

TEST_F(LogDeathTest, TheDefaultSaysWhenItStops) {
  EXPECT_EXIT(flood(), testing::ExitedWithCode(0),
              "surefoot: 512\nsurefoot: no more messages are printed\n$");
}

}  // namespace
}  // namespace surefoot::test
