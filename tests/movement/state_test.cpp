// Packing a character's state, and restoring it in any world that has the same bodies.
#include "course.hpp"
#include "movement/state_fields.hpp"

namespace surefoot::test {
namespace {

// A deck that swings and tilts over a floor, and a character that walks and jumps about on both.
template <class C>
class RockingDeck {
 public:
  explicit RockingDeck(const C& kind) : course(kind.fresh()) {
    course.add({-99, -3}, {99, -2});
    deck_ = course.add({-3, -0.3}, {3, 0});
    typename C::Def def = kind.person();
    def.feel = {.acceleration = 30, .jump_cut = 0.5, .coyote_time = 0.1, .air_jumps = 1};
    hero = course.spawn({0, 0}, def);
  }

  void rewind(int i) { ASSERT_TRUE(course.world.teleport_body(deck_, pose_at(i))); }

  typename C::Move play(int i) {
    EXPECT_TRUE(course.world.move_body(deck_, pose_at(i), tick));
    typename C::Input input = C::walking(i < 200 ? 2 * std::cos(i * 0.06) : 3);
    input.jump_height = i % 70 == 30 || i == 110 ? 0.8 : 0;
    return course.move(hero, input);
  }

  C course;
  CharacterId hero;

 private:
  static Pose<C::dimensions> pose_at(int i) {
    const double degrees = 8 * std::sin(i * 0.03);
    if constexpr (C::dimensions == 3) {
      return {{3 * std::sin(i * 0.02), std::sin(i * 0.01), i * 0.004},
              rotation({0, 0.3, 1}, degrees)};
    } else {
      return {C::at(3 * std::sin(i * 0.02), std::sin(i * 0.01)), rotation(degrees)};
    }
  }

  BodyId deck_;
};

TEST(State, ReplayingFromAPackedStateEndsWhereTheServerDid) {
  for_each_shape([]<class C>(const C& kind) {
    constexpr int ticks = 320;
    RockingDeck<C> server(kind);
    const BodyId door = server.course.add({0, 500}, {1, 501});  // Only on the server.
    std::vector<typename C::Move> moves(1);
    std::size_t bytes = 0;
    for (int i = 1; i <= ticks; ++i) {
      for (int k = 0; k < 3; ++k) server.course.move_body(door, {1.0 * i, 1.0 * k});
      moves.push_back(server.play(i));
      bytes += pack_state(moves.back()).size;
      EXPECT_LE(pack_state(moves.back()).size, 128U);
    }
    EXPECT_LE(bytes / ticks, 105U);
    EXPECT_LT(server.course.feet(server.hero).y, -1);

    RockingDeck<C> client(kind);
    for (int from = ticks - 12; from > 0; from -= 7) {
      const auto state = unpack_state<C::dimensions>(pack_state(moves[from]).bytes());
      client.rewind(from);
      ASSERT_TRUE(client.course.world.set_state(client.hero, state.value()));
      for (int i = from + 1; i <= from + 12; ++i) {
        ASSERT_TRUE(fields_of(client.play(i)) == fields_of(moves[i])) << from << ' ' << i;
      }
    }
  });
}

TEST(State, AMoveThatIsRolledBackRepeats) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    const BodyId deck = course.add({-3, 0}, {3, 0.2});
    const BodyId plough = course.add({-9, 0}, {-8, 3});
    const CharacterId heroes[] = {course.spawn({0, 0.2}), course.spawn({-7, 0})};
    for (int i = 1; i <= 60; ++i) {
      for (const BodyId body : {deck, plough}) course.move_body(body, {i * 0.05, 0});
      for (const CharacterId hero : heroes) {
        const auto before = course.state(hero);
        const typename C::Input input = {.jump = i == 40 ? 3.0 : 0};
        const auto first = course.move(hero, input);
        ASSERT_TRUE(course.world.set_state(hero, before));
        ASSERT_LT(distance(course.move(hero, input).position, first.position), 1e-9) << i;
      }
    }
    EXPECT_NEAR(course.feet(heroes[0]).x, 3, 1e-6);
    EXPECT_NEAR(course.feet(heroes[1]).x, -4.7, 0.002);
  });
}

TEST(State, DamagedBytesAreRejected) {
  RockingDeck<Course<3>> scene(Course<3>(0));
  for (int i = 1; i < 20; ++i) scene.play(i);
  const PackedState packed = pack_state(scene.play(20));
  const MutedLog muted;
  ASSERT_TRUE(unpack_state<3>(packed.bytes()));
  EXPECT_FALSE(unpack_state<2>(packed.bytes()));
  for (std::size_t i = 0; i < packed.size * 8; ++i) {
    PackedState damaged = packed;
    damaged.storage[i / 8] ^= std::byte{1} << i % 8;
    EXPECT_EQ(unpack_state<3>(damaged.bytes()).error().code, ErrorCode::bad_data);
    EXPECT_FALSE(unpack_state<3>(packed.bytes().first(i / 8)));
  }
  CharacterState3 wrong;
  wrong.velocity.y = std::numeric_limits<double>::quiet_NaN();
  EXPECT_FALSE(unpack_state<3>(pack_state(wrong).bytes()));
}

TEST(State, TheLargestStateFits) {
  CharacterState3 state;
  double next = 0;
  const auto fill = [&]<class Field>(Field& field) {
    if constexpr (std::is_same_v<Field, Vec3>) {
      field = Vec3{1, 2, 3} * (next += 0.1);
    } else if constexpr (std::is_same_v<Field, BodyId>) {
      field = {~0U, ~0U};
    } else if constexpr (std::is_floating_point_v<Field>) {
      field = static_cast<Field>(0.1);
    } else if constexpr (std::is_integral_v<Field>) {
      field = std::numeric_limits<Field>::max();
    } else {
      field[2] = 1;
    }
  };
  detail::movement::visit_state(fill, state);
  const PackedState packed = pack_state(state);
  ASSERT_LE(packed.size, PackedState::max_size);
  CharacterState3 read = unpack_state<3>(packed.bytes()).value();
  read.ground.point = state.ground.point;
  read.ground.normal = state.ground.normal;
  EXPECT_TRUE(detail::movement::has_same_bits(read, state));
}

}  // namespace
}  // namespace surefoot::test
