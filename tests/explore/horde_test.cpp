// The explorer's navigation overlay and its horde.
#include <algorithm>

#include "explore/play.hpp"

namespace surefoot::test {
namespace {

class ExplorerHorde : public ScratchFiles {
 protected:
  // A floor with a terrace that only a jump gets onto, within one tile.
  static std::string terrace(double height = 0.9) {
    return obj_box("floor", {{1, -1, 1}, {24, 0, 24}}) +
           obj_box("terrace", {{1, 0, 18}, {24, height, 24}});
  }

  static std::ptrdiff_t zombies_within(const Explorer& explorer, double range) {
    const std::vector<Zombie>& zombies = explorer.horde()->zombies();
    return std::count_if(zombies.begin(), zombies.end(), [&](const Zombie& zombie) {
      const Vec3 hero = feet(explorer);
      return ground_distance(zombie.position, hero) < range &&
             std::abs(zombie.position.y - hero.y) < 0.2;
    });
  }
};

TEST_F(ExplorerHorde, ChasesTheHeroUpAndDownAndCanBeShot) {
  Explorer explorer({write("terrace.obj", terrace())});
  put(explorer, {12, 0.9, 22});
  explorer.start_horde(40);
  explorer.wait_for_navigation();
  ASSERT_NE(explorer.horde(), nullptr);
  ASSERT_EQ(explorer.horde()->zombies().size(), 40U);
  EXPECT_EQ(zombies_within(explorer, 3), 0);
  hold(explorer, 25);
  EXPECT_GE(zombies_within(explorer, 5), 30);
  put(explorer, {12, 0, 6});
  hold(explorer, 35);
  EXPECT_EQ(zombies_within(explorer, 7), 40);
  EXPECT_LT(ground_distance(feet(explorer), {12, 0, 6}), 1e-9) << "the horde has moved the hero";

  const Vec3 head = explorer.horde()->zombies()[0].position + Vec3{0, 1.5, 0};
  explorer.camera.look = Look::toward(head - explorer.camera.position);
  explorer.shoot();
  EXPECT_EQ(explorer.horde()->zombies().size(), 39U);
  EXPECT_EQ(explorer.horde()->kills(), 1U);
  EXPECT_TRUE(explorer.shot_marks().empty());
  explorer.camera.look.pitch = -90;
  explorer.shoot();
  EXPECT_EQ(explorer.horde()->kills(), 1U);
  EXPECT_EQ(explorer.shot_marks().size(), 1U);

  explorer.start_horde(0);
  hold(explorer, 0.1);
  EXPECT_EQ(explorer.horde(), nullptr);
}

TEST_F(ExplorerHorde, ThePathFollowsTheMarksTheTuningAndTheFile) {
  Explorer explorer({write("terrace.obj", terrace())});
  explorer.ruler.points = {{12, 0, 5}, {12, 0.9, 22}};
  explorer.wait_for_navigation();
  EXPECT_EQ(explorer.path(), nullptr);
  explorer.shows_nav_mesh = true;
  const auto is_complete = [&] {
    explorer.wait_for_navigation();
    return explorer.path() != nullptr && explorer.path()->complete();
  };
  ASSERT_TRUE(is_complete());
  EXPECT_NEAR(explorer.path()->length(), 17.5, 1.5);

  Tuning weak = explorer.tuning();
  weak.jump_height = 0.5;
  ASSERT_TRUE(explorer.tune(weak));
  EXPECT_FALSE(is_complete());
  write("terrace.obj", terrace(0.55));
  await_notice(explorer, "Reloaded");
  EXPECT_TRUE(is_complete());
}

TEST_F(ExplorerHorde, ALevelWithoutFloorGivesANotice) {
  Explorer explorer({write("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n")});
  explorer.start_horde(10);
  EXPECT_TRUE(await_notice(explorer, "no floor has room").is_error);
  EXPECT_FALSE(explorer.wants_horde());
}

}  // namespace
}  // namespace surefoot::test
