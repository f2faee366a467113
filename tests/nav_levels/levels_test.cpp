// Navigation on whole levels, against the real character and the audit.
#include <cstdlib>

#include <gtest/gtest.h>
#include <surefoot/nav_builder.hpp>

#include "audit/audit.hpp"
#include "survey.hpp"

namespace surefoot::test {
namespace {

void survey_level(const std::string& file) {
  const app::Level level = app::open_level(file);
  World3 world;
  world.add(level.shape);
  const ThreadPool pool;
  world.set_nav_mesh(*build_nav_mesh(world, {}, {.executor = pool}));
  const Trips trips = send_lone_agents(world, 1000);
  const app::AuditReport audit = *app::audit_level(level, {}, pool);
  const std::size_t missed =
      places_without_path(world.nav_mesh(), audit.start, audit.reached).size();
  const double covered =
      1 - static_cast<double>(missed) / static_cast<double>(audit.reached.size());
  std::printf("%s: %d of %d arrive, %d over links; paths to %.1f%% of the audit's floor\n",
              file.c_str(), trips.made - static_cast<int>(trips.failed.size()), trips.made,
              trips.with_links, 100 * covered);
  EXPECT_EQ(trips.made, 1000);
  EXPECT_GT(trips.with_links, 0);
  EXPECT_LE(trips.failed.size(), 1U);
  EXPECT_GE(covered, 0.98);
}

TEST(NavLevels, Building) { survey_level(LEVELS "/building.obj"); }

TEST(NavLevels, Ruins) { survey_level(LEVELS "/ruins.obj"); }

// Surveys the file that the environment variable LEVEL names; see docs/navigation.md.
TEST(NavLevels, DISABLED_AnyLevel) {
  const char* file = std::getenv("LEVEL");
  ASSERT_NE(file, nullptr);
  survey_level(file);
}

}  // namespace
}  // namespace surefoot::test
