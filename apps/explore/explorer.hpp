// The explorer's state and actions, independent of its window.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <surefoot/kit/fixed_step.hpp>

#include "audit/audit.hpp"
#include "explore/background_job.hpp"
#include "explore/camera.hpp"
#include "explore/game.hpp"
#include "explore/horde.hpp"
#include "explore/loader.hpp"
#include "explore/measure.hpp"

namespace surefoot::app::explore {

/// A message for the user.
struct Notice {
  std::string text;
  bool is_error = false;
};

/// Where a shot hit, in the body's local space, so that the mark moves with the body.
struct ShotMark {
  BodyId body;
  Vec3 point, normal;
};

/// What is under the crosshair.
struct Aim {
  Hit3 hit;
  /// The point that the ruler would mark.
  Vec3 snapped;
};

using AuditJob = BackgroundJob<AuditReport>;
using NavJob = BackgroundJob<NavMesh>;

class Explorer {
 public:
  static constexpr std::size_t max_shot_marks = 256;
  static constexpr double max_recording_seconds = 3600;

  /// Throws `InputError` if the level does not load. Later errors become notices.
  explicit Explorer(const Source& source);

  /// Advances by one frame.
  void update(double seconds, const Buttons& buttons);

  /// Opens a level, a map or an audit's report, whichever the file is.
  void open_file(const std::filesystem::path& file);
  /// Opens a level in the background.
  void open(const Source& source) { loader_.open(source); }

  /// Switches to free flight, or to walking from where the camera is.
  void set_flying(bool flying);
  /// Teleports the hero, or the camera in free flight.
  void go_to(Vec3 position);
  void go_to_start();
  /// Kills the zombie under the crosshair, or else marks the hit.
  void shoot();
  /// Marks the point under the crosshair on the ruler.
  void mark();
  /// Changes the hero's settings. Returns false, with a notice, if they are invalid.
  bool tune(const Tuning& tuning);

  void start_recording();
  /// Saves the recording, if there is one, and returns its path.
  std::optional<std::filesystem::path> finish_recording();

  /// Audits the level with the hero's current settings, from its respawn point.
  void start_audit();
  void cancel_audit() { audit_.reset(); }
  /// Throws `InputError`.
  void open_report(const std::filesystem::path& file);
  /// Flies the camera to a clear view of a finding.
  void show_finding(std::size_t index);

  /// Sends so many zombies after the hero, in place of any others, once the navigation mesh is
  /// built. 0 ends the chase.
  void start_horde(std::size_t count);
  /// Blocks until the navigation mesh is built, if the overlay or a horde needs it.
  void wait_for_navigation();

  void notify(const std::string& text, bool is_error = false);
  /// The notices since the last call.
  std::vector<Notice> take_notices();

  [[nodiscard]] const std::shared_ptr<const Stage>& stage() const { return stage_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  /// Whether new settings are waiting until the hero has room for them.
  [[nodiscard]] bool tuning_is_pending() const { return retune_; }
  /// The interpolation factor between the last two ticks, from 0 to 1.
  [[nodiscard]] double blend() const { return clock_.blend(); }
  /// The hero's contacts during the last frame's ticks.
  [[nodiscard]] const std::vector<Touch3>& touches() const { return touches_; }
  [[nodiscard]] const std::optional<Aim>& aim() const { return aim_; }
  [[nodiscard]] const std::deque<ShotMark>& shot_marks() const { return shot_marks_; }
  [[nodiscard]] bool loading() const { return loader_.busy(); }
  /// The error of the last load; empty once a load succeeds.
  [[nodiscard]] const std::string& load_error() const { return load_error_; }
  /// The running audit, or null.
  [[nodiscard]] const AuditJob* audit() const { return audit_.get(); }
  [[nodiscard]] const std::optional<AuditReport>& report() const { return report_; }
  /// Whether the level was saved again after the report was made.
  [[nodiscard]] bool report_is_old() const { return report_is_old_; }
  [[nodiscard]] std::optional<std::size_t> shown_finding() const { return shown_finding_; }
  /// The running build of the navigation mesh, or null.
  [[nodiscard]] const NavJob* nav_job() const { return nav_job_.get(); }
  /// Empty until the overlay or a horde has needed it.
  [[nodiscard]] const NavMesh& nav_mesh() const { return nav_mesh_; }
  /// With the overlay, the path from the first mark or else the hero, to the second mark or else
  /// the crosshair. It may be null.
  [[nodiscard]] const NavPath* path() const { return has_path_ ? &path_ : nullptr; }
  [[nodiscard]] bool wants_horde() const { return wanted_zombies_ > 0; }
  /// Null until the zombies have spawned.
  [[nodiscard]] const Horde* horde() const { return horde_.get(); }

  Camera camera;
  Ruler ruler;
  bool snapping = true, shows_nav_mesh = false;
  /// How many zombies the player's next horde has.
  std::size_t horde_size = Horde::default_size;
  std::filesystem::path recording_folder;

 private:
  void tick(const Buttons& buttons);
  void receive(const LoadResult& loaded);
  void enter_stage();
  void catch_fall();
  void poll_audit();
  void set_report(std::optional<AuditReport> report);
  void update_aim();
  void update_navigation(double seconds);
  void refresh_nav_mesh();
  void receive_nav_mesh();
  void spawn_horde();
  void update_path();
  void forget_navigation();

  std::shared_ptr<const Stage> stage_;
  Tuning tuning_;
  Game game_;
  Loader loader_;
  kit::FixedStep clock_{1 / tick_rate, 15};

  // Requests that the next tick carries out.
  std::optional<Vec3> teleport_;
  bool retune_ = false, jump_ = false;
  // Where the hero first stood after its last teleport. It returns there after falling out.
  std::optional<Vec3> respawn_point_;
  bool needs_respawn_point_ = true;

  std::vector<Touch3> touches_;
  std::optional<Aim> aim_;
  std::deque<ShotMark> shot_marks_;
  std::vector<Notice> notices_;
  std::string load_error_;
  std::unique_ptr<AuditJob> audit_;
  std::optional<AuditReport> report_;
  bool report_is_old_ = false;
  std::optional<std::size_t> shown_finding_;

  std::unique_ptr<NavJob> nav_job_;
  std::optional<NavSettings> nav_settings_;  // Of the last build that was started.
  NavMesh nav_mesh_;
  NavPath path_;
  bool has_path_ = false;
  std::size_t wanted_zombies_ = 0;
  std::unique_ptr<Horde> horde_;
};

}  // namespace surefoot::app::explore
