#include <memory>

#include <gtest/gtest.h>
#include <surefoot/kit.hpp>

#include "support/random.hpp"

namespace surefoot::kit {
namespace {

template <class T>
std::vector<T> values_of(const Components<T>& store) {
  std::vector<T> values;
  for (const auto [entity, value] : store) values.push_back(value);
  return values;
}

TEST(Entities, AStaleHandleNeverNamesAnother) {
  Entities entities;
  Components<int> numbers(entities);
  const Entity old = entities.create();
  numbers.add(old, 1);
  EXPECT_TRUE(entities.destroy(old));
  const Entity fresh = entities.create();
  numbers.add(fresh, 2);
  ASSERT_EQ(fresh.index, old.index);

  EXPECT_FALSE(entities.alive(old));
  EXPECT_FALSE(entities.destroy(old));
  EXPECT_EQ(numbers.find(old), nullptr);
  EXPECT_EQ(numbers.add(old, 3), nullptr);
  EXPECT_FALSE(numbers.remove(old));
  EXPECT_EQ(numbers[fresh], 2);
  EXPECT_FALSE(entities.alive({}));
  EXPECT_EQ(entity_of(to_user_data(fresh)), fresh);
}

TEST(Entities, ComeBackFromTheirGenerations) {
  Entities saved;
  const Entity dead = saved.create(), living = saved.create();
  saved.destroy(dead);
  Entities loaded;
  ASSERT_TRUE(loaded.restore(saved.generations()));
  EXPECT_TRUE(loaded.alive(living));
  EXPECT_EQ(loaded.size(), 1U);
  EXPECT_EQ(loaded.create(), saved.create());
  EXPECT_FALSE(loaded.alive(dead));
  EXPECT_FALSE(loaded.restore(saved.generations()));
}

TEST(Entities, AnExhaustedIndexIsRetired) {
  Entities entities;
  entities.restore(std::array{0xfffffffcU, 0xffffffffU});
  EXPECT_TRUE(entities.destroy(entities.create()));
  EXPECT_TRUE(entities.destroy({1, 0xffffffff}));
  EXPECT_EQ(entities.create(), (Entity{2, 1}));
}

TEST(Components, KeepTheOrderOfAddingThroughAnyChurn) {
  Entities entities;
  Components<int> store(entities);
  std::vector<Entity> owners;
  std::vector<int> expected;
  test::Random random(1);
  for (int step = 0; step < 20'000; ++step) {
    if (owners.empty() || random.chance(step < 12'000 ? 0.65 : 0.3)) {
      owners.push_back(entities.create());
      expected.push_back(*store.add(owners.back(), step));
    } else {
      const auto gone = random.below(owners.size());
      ASSERT_EQ(store[owners[gone]], expected[gone]);
      entities.destroy(owners[gone]);
      owners.erase(owners.begin() + gone);
      expected.erase(expected.begin() + gone);
    }
    if (step % 500 == 0) {
      ASSERT_EQ(values_of(store), expected);
    }
  }
  EXPECT_EQ(store.size(), expected.size());
}

TEST(Components, ALoopMayCreateAndDestroy) {
  Entities entities;
  Components<std::unique_ptr<int>> store(entities);
  std::vector<Entity> first;
  for (int i = 0; i < 6; ++i) {
    first.push_back(entities.create());
    store.add(first.back(), std::make_unique<int>(i));
  }
  std::vector<int> seen;
  for (auto [entity, value] : store) {
    const void* place = &value;
    entities.destroy(entity);
    entities.destroy(first[*value + 1]);
    for (int i = 0; i < 2000; ++i) store.add(entities.create(), std::make_unique<int>(-1));
    EXPECT_EQ(&value, place);
    seen.push_back(*value);
  }
  EXPECT_EQ(seen, (std::vector{0, 2, 4}));
  EXPECT_EQ(store.size(), 6000U);
}

TEST(Components, AStoreMayEndBeforeItsEntities) {
  Entities entities;
  const Entity entity = entities.create();
  std::make_unique<Components<int>>(entities)->add(entity, 1);
  EXPECT_TRUE(entities.destroy(entity));
}

TEST(Bodies, GoWhenTheirEntityGoes) {
  Entities entities;
  World2 world;
  Bodies<World2> bodies(entities, world), triggers(entities, world);
  const Entity house = entities.create(), walker = entities.create();
  bodies.add(house, Box2{{5, -1}, {6, 1}});
  const BodyId second = *bodies.add(house, Box2{{2, -1}, {3, 1}});
  triggers.add(house, Circle{{}, 9}, {.trigger = true});
  bodies.add_unit(walker, {.position = {20, 0}});
  EXPECT_EQ(world.body_count(), 2U);
  EXPECT_EQ(entity_of(world.cast_ray({{}, {1, 0}})->user_data), house);
  EXPECT_FALSE(bodies.add(house, Circle{{}, -1}));
  EXPECT_EQ(bodies[house], second);

  entities.destroy(house);
  EXPECT_EQ(world.body_count(), 0U);
  EXPECT_EQ(entity_of(world.cast_ray({{}, {1, 0}})->user_data), walker);
  entities.destroy(walker);
  EXPECT_EQ(world.unit_count(), 0U);
  EXPECT_FALSE(bodies.add(house, Circle{}));
  EXPECT_EQ(world.body_count(), 0U);
}

TEST(Bodies, HoldCharactersIn3D) {
  Entities entities;
  World3 world;
  Bodies<World3> bodies(entities, world);
  const Entity hero = entities.create();
  const BodyId body = *bodies.add_character(hero, {});
  EXPECT_EQ(entity_of(*world.user_data(body)), hero);
  entities.destroy(hero);
  EXPECT_FALSE(world.contains(body));
}

TEST(Bodies, OneThatTheGameRemovedLogsNoError) {
  World2 world;
  Entities entities;
  Bodies<World2> bodies(entities, world);
  const Entity rat = entities.create();
  world.remove(*bodies.add(rat, Circle{{}, 1}));
  int errors = 0;
  set_log_callback([&errors](const Error&) { ++errors; });
  entities.destroy(rat);
  set_log_callback(&log_to_stderr);
  EXPECT_EQ(errors, 0);
}

}  // namespace
}  // namespace surefoot::kit
