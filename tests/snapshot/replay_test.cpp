// A world that is taken back again and again must give all that one gives which never stopped.
#include <cstdlib>
#include <memory>

#include <gtest/gtest.h>

#include "support/history.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

enum class Way : std::uint8_t { restore, restore_elsewhere, load, load_elsewhere };

constexpr std::uint64_t turns = 240;

// Set SUREFOOT_HISTORIES for a longer search.
std::uint64_t history_count() {
  const char* asked = std::getenv("SUREFOOT_HISTORIES");
  return asked != nullptr ? std::strtoull(asked, nullptr, 10) : 4;
}

struct Record {
  Seen played, looked;
  Bytes bytes;
};

template <int D>
class Replay {
 public:
  Replay(std::uint64_t seed, Way way) : first_(seed * 1000), way_(way), random_(seed) {
    History<D> straight;
    for (std::uint64_t turn = 0; turn < turns; ++turn) {
      Seen played = straight.play(first_ + turn);
      records_.push_back({std::move(played), straight.look(turn), stored(straight.world)});
    }
  }

  // Snapshots are used in a ring, as a game would. Some of what is undone are the right calls.
  void run() {
    for (std::uint64_t turn = 0; turn < turns && !testing::Test::HasFailure(); ++turn) {
      ASSERT_EQ(game_->play(first_ + turn), records_[turn].played) << "turn " << turn;
      expect_as_after(turn);
      game_->world.save(ring_[turn % ring_.size()]);
      held_[turn % ring_.size()] = turn;
      if (turn < ring_.size() || !random_.chance(0.12)) continue;
      for (std::uint32_t left = random_.below(25); left > 0; --left)
        game_->play(random_.below(1e9));
      update_field();
      game_->world.save(ring_[(turn + 1) % ring_.size()]);
      held_[(turn + 1) % ring_.size()] = turns;
      const std::uint64_t earlier = turn - random_.below(ring_.size());
      if (held_[earlier % ring_.size()] == earlier) turn = earlier;
      go_back_to(turn);
      expect_as_after(turn);
      expect_field_is_right();
    }
  }

 private:
  void go_back_to(std::uint64_t turn) {
    if (way_ == Way::restore_elsewhere || way_ == Way::load_elsewhere) {
      game_ = std::make_unique<History<D>>();
      field_.reset();
      for (std::uint32_t left = random_.below(2) * 30; left > 0; --left)
        game_->play(random_.below(1e9));
    }
    const Status status = way_ == Way::load || way_ == Way::load_elsewhere
                              ? game_->world.load(records_[turn].bytes, game_->props)
                              : game_->world.restore(ring_[turn % ring_.size()]);
    ASSERT_TRUE(status) << "turn " << turn << ": " << status.error().message;
  }

  void expect_as_after(std::uint64_t turn) {
    ASSERT_EQ(game_->look(turn), records_[turn].looked) << "turn " << turn;
    ASSERT_TRUE(stored(game_->world) == records_[turn].bytes) << "turn " << turn;
  }

  static FlowField make_field(const World2& world) {
    FlowField field =
        make_flow_field(world, {.region = {{-7, -7}, {7, 7}}, .blocked_by = 1}).value();
    field.set_goal({0, 0}, 2);
    field.update(world);
    return field;
  }

  void update_field() {
    if constexpr (D == 2) {
      if (!field_) field_ = make_field(game_->world);
      field_->update(game_->world);
    }
  }

  void expect_field_is_right() {
    if constexpr (D == 2) {
      update_field();
      const FlowField fresh = make_field(game_->world);
      for (int cell = 0; cell < 14 * 14; ++cell) {
        const int row = cell / 14;
        const Vec2 at = {cell % 14 - 6.5, row - 6.5};
        ASSERT_EQ(field_->distance(at), fresh.distance(at));
      }
    }
  }

  std::uint64_t first_;
  Way way_;
  Random random_;
  std::vector<Record> records_;
  std::unique_ptr<History<D>> game_ = std::make_unique<History<D>>();
  std::array<Snapshot<D>, 5> ring_;
  std::array<std::uint64_t, 5> held_ = {};  // The turns that they are of.
  std::optional<FlowField> field_;
};

template <int D>
void replay_histories(Way way) {
  for (std::uint64_t i = 0; i < history_count() && !testing::Test::HasFailure(); ++i) {
    const std::uint64_t seed = 4 * i + static_cast<std::uint64_t>(way);
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Replay<D>(seed, way).run();
  }
}

TEST(Replay, AfterARestoreIn2D) { replay_histories<2>(Way::restore); }
TEST(Replay, AfterARestoreIn3D) { replay_histories<3>(Way::restore); }
TEST(Replay, AfterARestoreIntoAnotherWorldIn2D) { replay_histories<2>(Way::restore_elsewhere); }
TEST(Replay, AfterARestoreIntoAnotherWorldIn3D) { replay_histories<3>(Way::restore_elsewhere); }
TEST(Replay, AfterALoadIn2D) { replay_histories<2>(Way::load); }
TEST(Replay, AfterALoadIn3D) { replay_histories<3>(Way::load); }
TEST(Replay, AfterALoadIntoAnotherWorldIn2D) { replay_histories<2>(Way::load_elsewhere); }
TEST(Replay, AfterALoadIntoAnotherWorldIn3D) { replay_histories<3>(Way::load_elsewhere); }

}  // namespace
}  // namespace surefoot::test
