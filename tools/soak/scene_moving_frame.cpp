// The `frame` check: compares a character in a stationary room with a copy in a room that moves at
// constant velocity.
#include <ostream>

#include "soak/scene_text.hpp"
#include "soak/scene_walk.hpp"
#include "soak/scene_world.hpp"

namespace surefoot::app::soak {
namespace {

// Rounding error grows along a path, so both copies start afresh after this many moves.
constexpr std::size_t moves_per_run = 250;
// In metres, and metres a second.
constexpr double position_tolerance = 0.01;
constexpr double speed_tolerance = 0.05;
// At an edge or a threshold, rounding alone can make two paths diverge. So a difference is a fault
// only if it recurs from each of `retries` starts up to `retry_shift` metres away, and none of
// those shifts changes the path in the stationary room.
constexpr int retries = 8;
constexpr double retry_shift = 2e-5;

template <int D>
using Path = std::vector<CharacterMove<D>>;

template <int D>
const char* difference_between(const CharacterMove<D>& a, const CharacterMove<D>& b,
                               bool ends_tick) {
  if (a.grounded != b.grounded) return "grounded";
  if (a.jumped != b.jumped) return "jumped";
  if (a.landed != b.landed) return "landed";
  if (a.bumped_head != b.bumped_head) return "bumped_head";
  if (a.crushed != b.crushed || a.stuck != b.stuck) return "crushed or stuck";
  // Written so that NaN is a difference.
  if (!(std::abs(a.landing_speed - b.landing_speed) <= speed_tolerance)) return "landing_speed";
  if (ends_tick && !(distance(a.position, b.position) <= position_tolerance)) return "position";
  return nullptr;
}

template <int D>
class FrameRun {
 public:
  FrameRun(const WalkSetup<D>& setup, Random& random) : setup_(setup), random_(random) {
    const Layout<D>& layout = setup.layout;
    const Geometry<D> geometry(layout);
    const SceneJudge<D> judge(geometry);
    // The character starts on the floor, so that its reference frame is the room's.
    do {
      def_ = random_settings(layout, random);
      const Vec<D> feet = random_point(random, perpendicular_part(layout.room.max, default_up<D>));
      def_.position = standing_at(def_, feet);
    } while (!has_room_around(judge));

    velocity_ = random_direction<D>(random);
    if (one_in(random, 2))
      velocity_ = one_in(random, 2) ? point_at<D>(0, 1, 0) : point_at<D>(1, 0, 0);
    velocity_ = velocity_ * (one_in(random, 2) ? 1 : -1);
    velocity_ = velocity_ * log_uniform(random, 0.25, 64);
    if (!one_in(random, 3)) {
      std::vector<Shape<D>> parts;
      parts.reserve(layout.props.size());
      for (const Prop<D>& prop : layout.props) parts.push_back(prop.shape.placed(prop.pose));
      compound_ = make_compound(parts).value();
    }

    Script<D> script(random.next());
    actions_.resize(static_cast<std::size_t>(setup.moves_per_tick));
    while (actions_.size() < moves_per_run) {
      actions_.push_back(script.next(def_, -def_.position, setup.tick / setup.moves_per_tick));
    }
  }

  void play(WalkOutcome& outcome) {
    const Path<D> still = path_in({}, {}, moves_per_run);
    const Path<D> moving = path_in(velocity_, {}, moves_per_run);
    const std::size_t first = first_difference(still, moving);
    // A character that has dropped out through the floor no longer shares the room's motion.
    const bool is_fault = first < moves_per_run && !is_under_room(still[first].position) &&
                          is_repeatable(still, first);
    const std::size_t count = is_fault ? first + 1 : moves_per_run;
    if (setup_.trace) trace(still, moving, count);
    for (std::size_t i = 0; i < count; ++i) {
      outcome.count(still[i]);
      outcome.count(moving[i]);
      outcome.riding += moving[i].grounded ? 1 : 0;
    }
    if (!is_fault) return;
    const char* what = difference_between(still[first], moving[first], ends_tick(first));
    outcome.verdict = {Fault::frame, text_of("move ", first, " at room velocity ", velocity_, ": ",
                                             what, " differs")};
  }

 private:
  // With room to spare for a retry's shift.
  [[nodiscard]] bool has_room_around(const SceneJudge<D>& judge) const {
    CharacterDef<D> wider = def_.scaled(1.01);
    if constexpr (D == 2) wider.position += def_.up * ((wider.size.y - def_.size.y) / 2);
    return judge.has_room(0, wider);
  }

  [[nodiscard]] static bool is_under_room(Vec<D> position) {
    return dot(position, default_up<D>) < -position_tolerance;
  }

  [[nodiscard]] bool ends_tick(std::size_t move) const {
    return (move + 1) % static_cast<std::size_t>(setup_.moves_per_tick) == 0;
  }

  // Positions are relative to where the room is at the end of each move's tick.
  [[nodiscard]] Path<D> path_in(Vec<D> velocity, Vec<D> shift, std::size_t moves) const {
    ScaledWorld<D> world(setup_.placement);
    std::vector<Pose<D>> poses;
    if (compound_) {
      world.add_body(*compound_, poses.emplace_back());
    } else {
      for (const Prop<D>& prop : setup_.layout.props) {
        world.add_body(prop.shape, poses.emplace_back(prop.pose));
      }
    }
    CharacterDef<D> def = def_;
    def.position += shift;
    world.add_character(def);

    const bool is_moving = velocity != Vec<D>{};
    Path<D> path;
    path.reserve(moves);
    Vec<D> offset;
    for (std::size_t i = 0; i < moves; ++i) {
      if (is_moving && (i == 0 || ends_tick(i - 1))) {
        offset += velocity * setup_.tick;
        for (std::size_t k = 0; k < poses.size(); ++k) {
          world.move_body(k, {poses[k].position + offset, poses[k].rotation}, setup_.tick);
        }
      }
      path.push_back(world.move(0, actions_[i], setup_.tick / setup_.moves_per_tick).outcome);
      path.back().position -= offset;
      if (is_moving && setup_.tamper) setup_.tamper(path.back());
    }
    return path;
  }

  // The index of the first move that differs, or the length of `b` if none does.
  [[nodiscard]] std::size_t first_difference(const Path<D>& a, const Path<D>& b) const {
    std::size_t i = 0;
    while (i < b.size() && !difference_between(a[i], b[i], ends_tick(i))) ++i;
    return i;
  }

  bool is_repeatable(const Path<D>& still, std::size_t first) {
    for (int i = 0; i < retries; ++i) {
      const Vec<D> shift = random_point(random_, extents<D>(retry_shift, 0, retry_shift));
      // Another speed rounds differently, even where a wall has undone the shift.
      const Vec<D> velocity = velocity_ * random_.between(1, 1.001);
      const Path<D> shifted = path_in({}, shift, first + 1);
      if (first_difference(still, shifted) <= first) return false;
      if (first_difference(shifted, path_in(velocity, shift, first + 1)) > first) return false;
    }
    return true;
  }

  void trace(const Path<D>& still, const Path<D>& moving, std::size_t count) const {
    std::ostream& out = *setup_.trace;
    out << text_of("room velocity ", velocity_, compound_ ? ", as one compound" : "",
                   "; character: ", describe(def_), '\n');
    for (std::size_t i = 0; i < count; ++i) {
      out << text_of("move ", i, " still  ", describe(actions_[i], still[i]), "\nmove ", i,
                     " moving ", describe(actions_[i], moving[i]), '\n');
    }
  }

  const WalkSetup<D>& setup_;
  Random& random_;
  CharacterDef<D> def_;
  Vec<D> velocity_;
  /// If set, the room and all in it are this one body.
  std::optional<Shape<D>> compound_;
  /// The first tick is idle.
  std::vector<Action<D>> actions_;
};

}  // namespace

template <int D>
WalkOutcome play_moving_frame(const WalkSetup<D>& setup, Random& random) {
  static_assert(moves_per_scene % (2 * moves_per_run) == 0);
  WalkOutcome outcome;
  while (!outcome.verdict && outcome.moves < moves_per_scene) {
    // Each run has its own random stream, so that retries do not alter later runs.
    Random own(random.next());
    FrameRun<D>(setup, own).play(outcome);
  }
  return outcome;
}

template WalkOutcome play_moving_frame(const WalkSetup<2>&, Random&);
template WalkOutcome play_moving_frame(const WalkSetup<3>&, Random&);

}  // namespace surefoot::app::soak
