// `surefoot soak` as a command. tests/soak tests what it checks.
#include "program.hpp"

namespace surefoot::test {
namespace {

using SoakCommand = ProgramTest;

TEST_F(SoakCommand, PlaysWholeSeedsAlikeOnAnyThreads) {
  const app::JsonValue one = json({"soak", "--moves", "20001", "--first-seed", "100"});
  EXPECT_EQ(one.at("moves").number(), 30'000);
  EXPECT_EQ(one.at("next_seed").number(), 103);
  EXPECT_EQ(one.at("in_real_levels").number(), 10'000);
  EXPECT_TRUE(one.at("failures").list().empty());
  const Output three =
      surefoot({"soak", "--moves", "30000", "--first-seed", "100", "--threads", "3"});
  EXPECT_EQ(three.exit_code, 0);
  EXPECT_NE(three.out.find(one.at("hash").text()), std::string::npos);
  EXPECT_TRUE(files().empty());
}

TEST_F(SoakCommand, WalksTheLevelsThatItIsGivenOrSaysWhyNot) {
  write("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
  write("wall.obj", "v 0 0 0\nv 0 9 0\nv 9 0 0\nf 1 2 3\n");
  EXPECT_EQ(
      json({"soak", "floor.obj", "--only-levels", "--moves", "1"}).at("in_real_levels").number(),
      10'000);
  expect_failure({"soak", "floor.obj", "wall.obj"}, 1, {"wall.obj", "no floor"});
  expect_failure({"soak", "--moves", "0"}, 2, {"--moves"});
}

}  // namespace
}  // namespace surefoot::test
