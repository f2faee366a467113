// The explorer's navigation mesh, its path and its horde.
#include <exception>

#include <fmt/core.h>
#include <surefoot/nav_builder.hpp>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "explore/explorer.hpp"

namespace surefoot::app::explore {
namespace {

// The speed in jumps is the default, so that the mesh is the one that `surefoot path` builds.
NavSettings nav_settings_for(const Tuning& tuning, const Stage& stage) {
  return {.character = walking_settings(tuning.def),
          .jump = tuning.jump_height,
          .speed = NavSettings().speed * stage.source.units};
}

bool give_same_mesh(const NavSettings& a, const NavSettings& b) {
  const auto key = [](const NavSettings& settings) {
    const CharacterDef3& def = settings.character;
    return std::tuple(def.shape, def.radius, def.height, def.step, def.slope, def.gravity,
                      def.ledge_catch, settings.jump);
  };
  return key(a) == key(b);
}

}  // namespace

void Explorer::start_horde(std::size_t count) {
  horde_.reset();
  wanted_zombies_ = count;
}

void Explorer::wait_for_navigation() {
  update_navigation(0);
  if (nav_job_) nav_job_->wait();
  update_navigation(0);
}

void Explorer::forget_navigation() {
  nav_job_.reset();
  nav_settings_.reset();
  nav_mesh_ = {};
  horde_.reset();
}

void Explorer::update_navigation(double seconds) {
  try {
    if (nav_job_) receive_nav_mesh();
    if (!nav_job_ && (shows_nav_mesh || wanted_zombies_ > 0)) refresh_nav_mesh();
    // The hero must be where it is going to be, for the horde to spawn on floor that leads there.
    if (wanted_zombies_ > 0 && !horde_ && !nav_job_ && !teleport_) spawn_horde();
  } catch (const std::exception& error) {
    notify(fmt::format("Navigation failed: {}", error.what()), true);
    forget_navigation();
    shows_nav_mesh = false;
    wanted_zombies_ = 0;
  }
  if (horde_) horde_->update(game_, blend(), seconds);
  update_path();
}

void Explorer::refresh_nav_mesh() {
  const NavSettings settings = nav_settings_for(tuning_, *stage_);
  if (nav_settings_ && give_same_mesh(*nav_settings_, settings)) return;
  nav_settings_ = settings;
  nav_job_ = std::make_unique<NavJob>(
      [stage = stage_, settings](const Executor& executor, const JobProgress& progress) {
        const NavBuildOptions options = {.executor = executor, .progress = std::ref(progress)};
        return require(build_nav_mesh(static_world(*stage), settings, options), stage->level.name);
      });
}

void Explorer::receive_nav_mesh() {
  const std::optional<NavMesh> mesh = nav_job_->poll();
  if (!mesh) return;
  nav_job_.reset();
  nav_mesh_ = *mesh;
  horde_.reset();
  if (!nav_mesh_.random_point(0)) throw InputError("no floor has room for the character");
}

void Explorer::spawn_horde() {
  horde_ = std::make_unique<Horde>(game_, nav_mesh_, wanted_zombies_);
  const std::size_t count = horde_->zombies().size();
  if (count == 0) {
    start_horde(0);
    notify("There is no room for zombies on the floor that leads here.", true);
    return;
  }
  notify(fmt::format("A horde of {} is coming.{}", with_commas(count),
                     count < wanted_zombies_ ? " No more fit on the floor that leads here." : ""));
}

void Explorer::update_path() {
  const std::vector<Vec3>& marks = ruler.points;
  has_path_ = shows_nav_mesh && (marks.size() == 2 || aim_) &&
              nav_mesh_.find_path(marks.empty() ? game_.hero().move.position : marks[0],
                                  marks.size() == 2 ? marks[1] : aim_->hit.point, path_) &&
              !path_.points().empty();
}

}  // namespace surefoot::app::explore
