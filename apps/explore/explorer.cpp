// Time, the hero and the tools. Files and the audit are in explorer_files.cpp, and navigation is in
// explorer_navigation.cpp.
#include "explore/explorer.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "common/text.hpp"

namespace surefoot::app::explore {
namespace {

// The hero's first position. If the level has no floor, a point outside its bounds.
Vec3 first_position(const Stage& stage, const Tuning& tuning) {
  return stage.start.value_or(stage.level.bounds.max + Vec3{4 * tuning.def.radius, 0, 0});
}

}  // namespace

Explorer::Explorer(const Source& source)
    : stage_(std::make_shared<const Stage>(load_stage(source))),
      tuning_(default_tuning(stage_->source)),
      game_(stage_, tuning_.def),
      loader_(*stage_) {
  enter_stage();
  update(0, {});
}

void Explorer::enter_stage() {
  CharacterDef3 hero = tuning_.def;
  hero.position = first_position(*stage_, tuning_);
  game_ = Game(stage_, hero);
  respawn_point_.reset();
  ruler = {};
  set_report(std::nullopt);
  camera = {.third_person = camera.third_person, .fly_speed = stage_->size() / 10};
  go_to_start();
  for (const std::string& note : stage_->notes) notify(note);
}

void Explorer::update(double seconds, const Buttons& buttons) {
  if (const std::optional<LoadResult> loaded = loader_.poll(seconds)) receive(*loaded);
  poll_audit();
  // A frame may have no tick, so a jump press is kept until one runs.
  jump_ = (jump_ || buttons.jump) && !camera.flying;
  touches_.clear();
  for (int ticks = clock_.advance(seconds); ticks > 0; --ticks) {
    tick(camera.flying ? Buttons() : buttons);
  }
  if (camera.flying) {
    camera.fly(buttons, std::min(seconds, 0.25));
  } else {
    CharacterDef3 def = game_.hero_settings();
    const Actor& hero = game_.hero();
    def.position = teleport_.value_or(game_.drawn_pose(hero.id, blend()).position);
    camera.follow(game_.world(), def,
                  kit::interpolate(hero.before.eye_offset, hero.move.eye_offset, blend()), seconds);
  }
  update_aim();
  update_navigation(seconds);
}

void Explorer::tick(const Buttons& buttons) {
  Orders<3> orders = {.teleport = std::exchange(teleport_, std::nullopt)};
  if (retune_) {
    // Keep the current height for now. The hero grows as it stands up from a crouch: when there is
    // room.
    CharacterDef3& def = orders.settings.emplace(tuning_.def);
    def.height =
        std::clamp(game_.hero_settings().height, std::min(2 * def.radius, def.height), def.height);
  }
  Buttons pressed = buttons;
  pressed.jump = std::exchange(jump_, false);
  const Look look = camera.flying ? Look{game_.hero().heading} : camera.look;
  if (game_.tick(tuning_, pressed, look, orders)) retune_ = false;
  for (const Touch3& touch : game_.hero().move.touches()) touches_.push_back(touch);

  if (orders.teleport) needs_respawn_point_ = true;
  if (needs_respawn_point_ && game_.hero().move.grounded) {
    respawn_point_ = game_.hero().move.position;
    needs_respawn_point_ = false;
  }
  catch_fall();
  if (game_.recording() != nullptr &&
      static_cast<double>(game_.recorded_ticks()) >= max_recording_seconds * tick_rate) {
    finish_recording();
  }
}

void Explorer::catch_fall() {
  const Vec3 position = game_.hero().move.position;
  if (position.y > stage_->level.bounds.min.y - 10 * tuning_.def.height) return;
  // Falling again straight from the respawn point means that its floor is gone.
  if (needs_respawn_point_ && respawn_point_ &&
      ground_distance(*respawn_point_, position) < tuning_.def.radius)
    respawn_point_.reset();
  if (!camera.flying) notify("You fell out of the level.");
  if (respawn_point_) {
    teleport_ = respawn_point_;
  } else if (camera.flying) {
    teleport_ = first_position(*stage_, tuning_);
  } else {
    go_to_start();
    camera.flying = true;
  }
}

void Explorer::update_aim() {
  const Found<Hit3> hit =
      explore::shoot(game_.world(), game_.hero().id, camera.position, camera.look);
  aim_.reset();
  if (hit) aim_ = {*hit, snapping ? snap_to_vertex(game_.world(), *hit) : hit->point};
}

void Explorer::set_flying(bool flying) {
  if (camera.flying && !flying) {
    teleport_ = camera.feet(game_.world(), tuning_.def.height);
  }
  camera.flying = flying;
}

void Explorer::go_to(Vec3 position) {
  camera.position = position;
  if (!camera.flying) teleport_ = position;
}

void Explorer::go_to_start() {
  if (stage_->start) {
    teleport_ = stage_->start;
    camera.position = *stage_->start + Vec3{0, tuning_.def.height * Camera::eye_fraction, 0};
    camera.look = stage_->look;
    return;
  }
  const Box3& bounds = stage_->level.bounds;
  const Vec3 away = Vec3{0.4, 0.5, -0.7} * stage_->size();
  camera.flying = true;
  camera.position = (bounds.min + bounds.max) / 2 + away;
  camera.look = Look::toward(-away);
}

void Explorer::shoot() {
  update_aim();
  const double range = aim_ ? aim_->hit.distance : unlimited;
  if (horde_ && horde_->shoot({camera.position, camera.look.ahead(), range})) return;
  if (!aim_) return;
  const Hit3& hit = aim_->hit;
  const Pose3 pose = game_.world().body_info(hit.body)->pose;
  const Rotation3 back = {-pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w};
  if (shot_marks_.size() == max_shot_marks) shot_marks_.pop_front();
  shot_marks_.push_back({hit.body, back * (hit.point - pose.position), back * hit.surface_normal});
}

void Explorer::mark() {
  update_aim();
  if (aim_) {
    ruler.mark(aim_->snapped);
  } else {
    notify("There is nothing under the crosshair to mark.");
  }
}

bool Explorer::tune(const Tuning& tuning) {
  Tuning wanted = tuning;
  wanted.def.height = std::max(wanted.def.height, 2 * wanted.def.radius);
  Error error = World3().add_character(wanted.def).error();
  for (const double value : {wanted.walk_speed, wanted.run_speed, wanted.crouch_speed,
                             wanted.jump_height, wanted.crouch_height}) {
    if (value >= 0 && value <= 1e9) continue;
    error = {ErrorCode::invalid_argument, "speeds and heights must be from 0 to 1e9"};
  }
  if (error) {
    notify(fmt::format("The character cannot be like that: {}.", error.message), true);
    return false;
  }
  tuning_ = wanted;
  retune_ = true;
  return true;
}

void Explorer::notify(const std::string& text, bool is_error) {
  notices_.push_back({printable(text), is_error});
}

std::vector<Notice> Explorer::take_notices() { return std::exchange(notices_, {}); }

}  // namespace surefoot::app::explore
