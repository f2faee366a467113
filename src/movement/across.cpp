#include "movement/across.hpp"

#include "movement/nudge.hpp"
#include "movement/step_up.hpp"

namespace surefoot::detail::movement {
namespace {

// Each turn between the posts of a gap more than halves the way that is left to its narrowest.
constexpr int max_squeeze_turns = 16;

template <int D>
class Across {
 public:
  Across(const Walker<D>& walker, Vec<D> wish, Climbing climbing, Crossing<D>& crossing)
      : walker_(walker),
        wish_(wish),
        climbs_(walker.footing && climbing == Climbing::allowed),
        lands_(climbing == Climbing::landing),
        crossing_(crossing),
        floor_(walker.up) {
    crossing_.position = walker.position;
    if (walker.footing) crossing_.foothold = walker.footing->foothold;
    if (climbs_ && walker.is_walkable(walker.footing->ground.normal)) {
      floor_ = walker.footing->ground.normal;
      floor_is_presumed_ = true;
    }
  }

  void run() {
    for (int turn = 0; turn < tolerance::max_turns; ++turn) {
      const Vec<D> level = clipped(wish_, crossing_.walls.span());
      if (turn > 0 && norm_squared(level) <= square(walker_.negligible())) return squeeze();
      // Momentum would carry it round a corner and back, to and fro for good.
      if (dot(level, walker_.aim) < -walker_.negligible()) {
        return crossing_.walls.push_back({walker_.aim});
      }
      const auto stop = walker_.advance(crossing_.position, along_floor(level));
      if (!stop) return;
      wish_ = wish_ * stop->left;
      if (lands_ && walker_.is_floor(stop->contact)) {
        crossing_.floor = stop->contact;
        crossing_.rest = wish_;
        return;
      }
      meet(stop->contact);
    }
  }

 private:
  Vec<D> along_floor(Vec<D> level) const {
    return movement::along_floor(level, floor_, walker_.up);
  }

  // The level direction in which a path along the floor runs into a surface head on, reversed.
  Vec<D> seen_from_floor(Vec<D> normal) const {
    if (floor_ == walker_.up) return unit_or(walker_.level(normal), {});
    return unit_or(normal - floor_ * (walker_.height(normal) / walker_.height(floor_)), {});
  }

  void meet(const Contact<D>& contact) {
    if (walker_.is_floor(contact) && is_low_enough(contact)) {
      crossing_.foothold = foothold_at(walker_, contact);
      return follow(contact.normal);
    }
    // The slope that it stood on may have ended, and the ceiling be no obstacle on the level.
    const bool overhead = walker_.height(contact.normal) < -tolerance::ceiling_cosine;
    if (overhead && floor_is_presumed_ && dot(floor_, wish_) < 0) return follow(walker_.up);
    walker_.note_touch(contact);
    if (climbs_ && lift_over(contact)) return follow(walker_.up);
    if constexpr (D == 2) {
      if (!walker_.footing && nudge(walker_, contact, crossing_.position, wish_)) return;
    }
    crossing_.met_leaning_wall |= abs(walker_.height(contact.normal)) > tolerance::slope_cosine;
    wall_normals_.push_back(contact.normal);
    crossing_.walls.push_back({seen_from_floor(contact.normal)});
  }

  bool is_low_enough(const Contact<D>& floor) const {
    if (!walker_.footing) return true;
    return (climbs_ || floor.on_face()) && is_within_step_up(walker_, floor, crossing_.foothold);
  }

  void follow(Vec<D> floor) {
    floor_ = floor;
    floor_is_presumed_ = false;
    for (std::size_t i = 0; i < wall_normals_.size(); ++i) {
      crossing_.walls[i] = {seen_from_floor(wall_normals_[i])};
    }
  }

  // Lifts the soles to the top of the ledge, or as far as the ceiling allows.
  bool lift_over(const Contact<D>& contact) {
    const auto ledge = find_ledge(walker_, contact, crossing_.foothold);
    if (!ledge) return false;
    const Vec<D> before = crossing_.position;
    const double rise =
        walker_.height(ledge->top.point - before - walker_.profile.soles()) + walker_.figure.skin;
    if (rise <= 0) return false;
    walker_.advance(crossing_.position, walker_.up * rise);
    if (crossing_.position == before) return false;
    // If only a low wall has turned it toward the ledge, it would step off again at once, for good.
    if (dot(wish_, contact.normal) > 0 && !is_turned_here()) {
      crossing_.position = before;
      return false;
    }
    if (ledge->at_edge) crossing_.foothold = {ledge->top.point, ledge->top.surface};
    crossing_.lifted = true;
    return true;
  }

  bool is_turned_here() const {
    Vec<D> at = crossing_.position;
    return walker_.advance(at, wish_).has_value();
  }

  // The skin keeps it out of a gap that it only just fits. So when walls on both sides have
  // stopped it, it tries again without the skin, and keeps the outcome if that gets through.
  void squeeze() {
    const Limits<D>& walls = crossing_.walls;
    const std::size_t count = walls.size();
    if (count < 2) return;
    const bool is_gap =
        dot(walls[count - 1].normal, walls[count - 2].normal) <= tolerance::squeeze_cosine;
    // A box that is corner to corner with a seam takes it for a wall, which one more try disproves.
    const int turns = is_gap ? max_squeeze_turns : walker_.figure.solid != nullptr ? 1 : 0;
    Figure<D> bare = walker_.figure;
    if (is_gap) bare.skin = -bare.graze / 2;
    Vec<D> at = crossing_.position;
    Vec<D> wish = wish_;
    Vec<D> wall = walls[count - 1].normal;
    for (int turn = 0, idle_turns = 0; turn < turns && idle_turns < 2; ++turn) {
      const Vec<D> path = along_floor(reject(wish, wall));
      const double distance = norm(path);
      if (distance <= walker_.figure.graze) return;
      const auto impact = first_impact(walker_.around, bare, at, path / distance, distance);
      if (!impact) return get_through(at + path, wall);
      at += path * (impact->distance / distance);
      wish = wish * (1 - impact->distance / distance);
      wall = seen_from_floor(impact->contact.normal);
      idle_turns = impact->distance > 0 ? 0 : idle_turns + 1;
    }
  }

  void get_through(Vec<D> position, Vec<D> last_wall) {
    crossing_.position = position;
    crossing_.walls.clear();
    crossing_.walls.push_back({last_wall});
  }

  const Walker<D>& walker_;
  Vec<D> wish_;  // What is left of it.
  const bool climbs_, lands_;
  Crossing<D>& crossing_;
  Vec<D> floor_;  // The normal of the plane that the path follows.
  bool floor_is_presumed_ = false;
  BoundedList<Vec<D>, tolerance::max_turns> wall_normals_;
};

}  // namespace

template <int D>
Crossing<D> move_across(const Walker<D>& walker, Vec<D> wish, Climbing climbing) {
  Crossing<D> crossing;
  Across<D>(walker, wish, climbing, crossing).run();
  return crossing;
}

template Crossing<2> move_across(const Walker<2>&, Vec<2>, Climbing);
template Crossing<3> move_across(const Walker<3>&, Vec<3>, Climbing);

}  // namespace surefoot::detail::movement
