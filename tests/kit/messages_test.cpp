#include <string>

#include <gtest/gtest.h>
#include <surefoot/kit.hpp>

namespace surefoot::kit {
namespace {

struct Note {
  std::string text;
};
struct Poison {};

class Post : public testing::Test {
 protected:
  Post() {
    messages.on<Note>([this](Entity to, const Note& note) { write(to, note.text); });
    messages.on<Poison>([this](Entity to, Poison) { entities.destroy(to); });
  }

  void write(Entity to, const std::string& text) {
    log.append(1, "abc"[to.index]).append(text).append(" ");
  }

  Entities entities;
  Messages<Note, Poison, TriggerEntered, TriggerLeft, ContactBegan> messages{entities};
  const Entity a = entities.create(), b = entities.create(), c = entities.create();
  std::string log;
};

TEST_F(Post, ArrivesByTimeAndThenByOrderOfSending) {
  messages.send(c, Note{"1"}, 2);
  messages.send(b, Note{"2"}, 1);
  messages.send(a, Note{"3"}, 2);
  messages.send(a, Note{"now"});
  EXPECT_EQ(log, "anow ");
  messages.advance();
  EXPECT_EQ(log, "anow b2 ");
  messages.send(b, Note{"4"}, 1);
  messages.send(b, Note{"never"}, ~std::uint64_t{0});
  messages.advance();
  EXPECT_EQ(log, "anow b2 c1 a3 b4 ");
}

TEST_F(Post, ABroadcastGoesToThoseSubscribedWhenItArrives) {
  messages.subscribe<Note>(c);
  messages.subscribe<Note>(a);
  messages.subscribe<Note>(c);
  messages.broadcast(Note{"1"});
  messages.broadcast(Note{"2"}, 1);
  messages.unsubscribe<Note>(c);
  messages.subscribe<Note>(b);
  messages.advance();
  EXPECT_EQ(log, "c1 a1 a2 b2 ");
}

TEST_F(Post, ToADeadEntityIsDropped) {
  messages.subscribe<Note>(a);
  messages.send(a, Poison{}, 1);
  messages.send(a, Note{"late"}, 1);
  messages.send(a, Note{"later"}, 2);
  messages.advance();
  ASSERT_EQ(entities.create().index, a.index);
  messages.advance();
  messages.broadcast(Note{"all"});
  messages.subscribe<Note>(b);
  messages.send({}, Note{"nobody"});
  EXPECT_EQ(log, "");
}

TEST_F(Post, AReplyWaitsItsTurn) {
  messages.on<Note>([this](Entity to, const Note& note) {
    if (note.text != "?") return;
    messages.send(to, Note{"!"});
    entities.destroy(b);
  });
  for (const Entity entity : {a, b, c}) messages.subscribe<Note>(entity);
  messages.broadcast(Note{"?"});
  EXPECT_EQ(log, "a? c? a! c! ");
}

TEST_F(Post, ListsWhatWaits) {
  messages.send(b, Poison{}, 5);
  messages.broadcast(Note{}, 3);
  messages.advance();
  std::vector<std::pair<Entity, std::uint64_t>> waiting;
  messages.each_delayed(
      [&](const auto& letter, std::uint64_t delay) { waiting.emplace_back(letter.to, delay); });
  EXPECT_EQ(waiting, (decltype(waiting){{{}, 2}, {b, 4}}));
}

TEST_F(Post, CarriesAWorldsEvents) {
  World2 world;
  Bodies<World2> bodies(entities, world);
  const auto name = [](Entity other) { return std::string(1, "abc"[other.index]); };
  messages.on<TriggerEntered>(
      [&](Entity to, TriggerEntered met) { write(to, name(met.other) + "-in"); });
  messages.on<TriggerLeft>(
      [&](Entity to, TriggerLeft met) { write(to, name(met.other) + "-out"); });
  messages.on<ContactBegan>(
      [&](Entity to, ContactBegan met) { write(to, name(met.other) + "-bump"); });
  bodies.add(a, Box2{{4, -1}, {5, 1}}, {.trigger = true});
  bodies.add(b, Box2{{10, -1}, {11, 1}}, {.events = {.contacts = true}});
  bodies.add(c, Circle{{}, 0.5});
  messages.post(world.collect_events());
  world.move_body(bodies[c], {{9.6, 0}}, 1);
  messages.post(world.collect_events());
  EXPECT_EQ(log, "ac-in ac-out bc-bump ");
}

}  // namespace
}  // namespace surefoot::kit
