#include "movement/horizontal_slide.hpp"

#include "movement/ground_move.hpp"
#include "movement/jitter.hpp"
#include "movement/ledges.hpp"
#include "movement/nudge.hpp"

namespace surefoot::detail::movement {
namespace {

// The horizontal normal of a surface, as it acts on a path that follows `floor`.
template <int D>
Vec<D> seen_from(const MoveContext<D>& context, Vec<D> floor, Vec<D> normal) {
  if (floor == context.up) return unit_or(context.horizontal(normal), {});
  return unit_or(normal - floor * (context.height(normal) / context.height(floor)), {});
}

template <int D>
class HorizontalSlider {
 public:
  HorizontalSlider(const MoveContext<D>& context, Vec<D> wish, const FloorRule<D>& rule,
                   HorizontalSlide<D>& slide)
      : context_(context), wish_(wish), lands_(rule.lands), slide_(slide), floor_(rule.floor) {}

  void press_on(const Feature<D>& wall) {
    const Vec<D> displacement = along_floor(context_.profile, wish_, floor_);
    // The character must move into the wall by more than a sweep would ignore.
    const auto contact = resting_contact(context_.around, wall, context_.collider, slide_.position,
                                         displacement, FaceRole::wall);
    if (contact && !context_.is_floor(*contact) &&
        dot(displacement, contact->normal) < -context_.resting_slack())
      meet(*contact);
  }

  void run() {
    for (auto turn = slide_.walls.size(); turn < tolerance::max_planes; ++turn) {
      const Vec<D> horizontal = clip_to_planes(wish_, slide_.walls.span());
      if (turn > 0 && norm_squared(horizontal) <= square(context_.negligible())) return squeeze();
      if (leads_backward(context_, horizontal)) {
        return slide_.walls.push_back({context_.aim});
      }
      const auto stop =
          context_.advance(slide_.position, along_floor(context_.profile, horizontal, floor_));
      if (!stop) return;
      wish_ = wish_ * stop->left;
      if (slide_.contacts.empty()) left_ *= stop->left;
      if (lands_ && context_.is_floor(stop->contact)) {
        slide_.floor = stop->contact;
        slide_.rest = wish_;
        return;
      }
      meet(stop->contact);
    }
  }

 private:
  Vec<D> seen_from_floor(Vec<D> normal) const { return seen_from(context_, floor_, normal); }

  void meet(const Contact<D>& contact) {
    if (context_.is_floor(contact) &&
        (contact.on_face() || is_within_step(context_, contact, slide_.foothold))) {
      if (slide_.foothold < infinity) slide_.foothold = context_.height(contact.point);
      return follow(contact.normal);
    }
    // The slope underfoot may have ended, and a horizontal path may clear this ceiling.
    if (context_.is_ceiling(contact.normal) && floor_is_presumed_ && dot(floor_, wish_) < 0 &&
        floor_ != context_.up) {
      return follow(context_.up);
    }
    slide_.contacts.push_back(contact);
    slide_.free_share = 1 - left_;
    if constexpr (D == 2) {
      if (!context_.footing && nudge(context_, contact, slide_.position, wish_, lands_)) return;
    }
    wall_normals_.push_back(contact.normal);
    slide_.walls.push_back({seen_from_floor(contact.normal)});
  }

  void follow(Vec<D> floor) {
    floor_ = floor;
    floor_is_presumed_ = false;
    for (std::size_t i = 0; i < wall_normals_.size(); ++i) {
      slide_.walls[i] = {seen_from_floor(wall_normals_[i])};
    }
  }

  // The skin keeps the character out of a gap that it only just fits. So when walls on both sides
  // stop it, this retries without the skin, and keeps the result if it gets through.
  void squeeze() {
    const Planes<D>& walls = slide_.walls;
    const std::size_t count = walls.size();
    if (count < 2 ||
        dot(walls[count - 1].normal, walls[count - 2].normal) > tolerance::squeeze_cosine) {
      return;
    }
    const Collider<D> skinless = context_.collider.without_skin();
    Vec<D> at = slide_.position;
    Vec<D> wish = wish_;
    Vec<D> wall = walls[count - 1].normal;
    for (int turn = 0, idle_turns = 0; turn < tolerance::max_squeeze_turns && idle_turns < 2;
         ++turn) {
      const Vec<D> path = along_floor(context_.profile, reject(wish, wall), floor_);
      const double distance = norm(path);
      if (distance <= skinless.graze) return;
      const auto impact = first_impact(context_.around, skinless, at, path / distance, distance);
      if (!impact) return get_through(at + path, wall);
      at += path * (impact->distance / distance);
      wish = wish * (1 - impact->distance / distance);
      wall = seen_from_floor(impact->contact.normal);
      idle_turns = impact->distance > 0 ? 0 : idle_turns + 1;
    }
  }

  void get_through(Vec<D> position, Vec<D> last_wall) {
    slide_.position = position;
    slide_.walls.clear();
    slide_.walls.push_back({last_wall});
  }

  const MoveContext<D>& context_;
  Vec<D> wish_;      // The part not yet moved.
  double left_ = 1;  // The fraction of the whole wish that was left at the first wall.
  const bool lands_;
  HorizontalSlide<D>& slide_;
  Vec<D> floor_;  // The normal of the plane that the path follows.
  bool floor_is_presumed_ = true;
  BoundedList<Vec<D>, tolerance::max_planes> wall_normals_;
};

}  // namespace

template <int D>
HorizontalSlide<D> slide_horizontally(const MoveContext<D>& context, Vec<D> from, Vec<D> wish,
                                      const FloorRule<D>& rule) {
  HorizontalSlide<D> slide;
  slide.position = from;
  slide.foothold = rule.foothold;
  HorizontalSlider<D> slider(context, wish, rule, slide);
  if (rule.wall != nullptr && rule.wall->body != nullptr) slider.press_on(*rule.wall);
  slider.run();
  return slide;
}

template <int D>
void report_walls(const MoveContext<D>& context, const HorizontalSlide<D>& slide,
                  Vec<D> blocked_part) {
  MoveReport<D>& report = context.report;
  for (const Contact<D>& contact : slide.contacts) {
    context.note_touch(contact);
    const BodyId other = contact.feature.body->id;
    if (!context.actor.characters.may_have_pushables || !contact.feature.is_character() ||
        contact.feature.is_unit() || (report.pushed && report.pushed != other) ||
        !context.actor.characters[other].profile.def().pushable) {
      continue;
    }
    // Up a slope, a round character meets the underside of a crate.
    const Vec<D> floor = context.footing ? floor_under(context) : context.up;
    const Vec<D> inward = -seen_from(context, floor, contact.normal);
    report.pushed = other;
    report.push += inward * max(dot(blocked_part, inward), 0);
    blocked_part = reject(blocked_part, inward);
  }
}

template HorizontalSlide<2> slide_horizontally(const MoveContext<2>&, Vec<2>, Vec<2>,
                                               const FloorRule<2>&);
template HorizontalSlide<3> slide_horizontally(const MoveContext<3>&, Vec<3>, Vec<3>,
                                               const FloorRule<3>&);
template void report_walls(const MoveContext<2>&, const HorizontalSlide<2>&, Vec<2>);
template void report_walls(const MoveContext<3>&, const HorizontalSlide<3>&, Vec<3>);

}  // namespace surefoot::detail::movement
