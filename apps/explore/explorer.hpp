// The explorer without its window: all that the user can do, and all that there is to show.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <surefoot/kit/fixed_step.hpp>

#include "explore/audit_job.hpp"
#include "explore/camera.hpp"
#include "explore/game.hpp"
#include "explore/loader.hpp"
#include "explore/measure.hpp"

namespace surefoot::app::explore {

/// A line for the user.
struct Notice {
  std::string text;
  bool is_error = false;
};

/// Where a shot hit, in its body's own space, so that it moves along.
struct ShotMark {
  BodyId body;
  Vec3 point, normal;
};

/// What is under the crosshair.
struct Aim {
  Hit3 hit;
  /// Where a mark would go.
  Vec3 snapped;
};

class Explorer {
 public:
  static constexpr std::size_t max_shot_marks = 256;
  static constexpr double max_recording_seconds = 3600;

  /// Throws `InputError` if the level does not load. After that, trouble becomes a notice.
  explicit Explorer(const Source& source);

  /// Lets a frame's time pass.
  void update(double seconds, const Buttons& buttons);

  /// Opens a level, a map or an audit's report, whichever the file is.
  void open_file(const std::filesystem::path& file);
  /// Opens a level in the background.
  void open(const Source& source) { loader_.open(source); }

  /// Takes off, or drops into walking where the camera is.
  void set_flying(bool flying);
  /// Puts the hero, or the camera if that flies, here.
  void go_to(Vec3 position);
  void go_to_start();
  void shoot();
  /// Marks the point under the crosshair on the ruler.
  void mark();
  /// Returns false, with a notice, if the engine refuses the settings.
  bool tune(const Tuning& tuning);

  void start_recording();
  /// Saves the recording, if there is one, and says where.
  std::optional<std::filesystem::path> finish_recording();

  /// Audits the level for the hero as it is tuned, from where it last came down.
  void start_audit();
  void cancel_audit() { audit_.reset(); }
  /// Throws `InputError`.
  void open_report(const std::filesystem::path& file);
  /// Flies to where a finding is in plain view.
  void show_finding(std::size_t index);

  void tell(const std::string& text, bool is_error = false);
  /// The notices since the last call.
  std::vector<Notice> take_notices();

  [[nodiscard]] const std::shared_ptr<const Stage>& stage() const { return stage_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  /// Whether the hero has no room yet for new settings.
  [[nodiscard]] bool tuning_waits() const { return retune_; }
  /// How far the frame is between the last two ticks.
  [[nodiscard]] double blend() const { return clock_.blend(); }
  /// What the hero met in the last frame's ticks.
  [[nodiscard]] const std::vector<Touch3>& touches() const { return touches_; }
  [[nodiscard]] const std::optional<Aim>& aim() const { return aim_; }
  [[nodiscard]] const std::deque<ShotMark>& shot_marks() const { return shot_marks_; }
  [[nodiscard]] bool loading() const { return loader_.busy(); }
  /// Why the last load failed, until one succeeds.
  [[nodiscard]] const std::string& load_error() const { return load_error_; }
  /// Null unless one is running.
  [[nodiscard]] const AuditJob* audit() const { return audit_.get(); }
  [[nodiscard]] const std::optional<AuditReport>& report() const { return report_; }
  /// Whether the level was saved again after the report was made.
  [[nodiscard]] bool report_is_old() const { return report_is_old_; }
  [[nodiscard]] std::optional<std::size_t> shown_finding() const { return shown_finding_; }

  Camera camera;
  Ruler ruler;
  bool snapping = true;
  std::filesystem::path recording_folder;

 private:
  void tick(const Buttons& buttons);
  void receive(const Arrival& arrival);
  void enter_stage();
  void catch_fall();
  void poll_audit();
  void set_report(std::optional<AuditReport> report);
  void take_aim();

  std::shared_ptr<const Stage> stage_;
  Tuning tuning_;
  Game game_;
  Loader loader_;
  kit::FixedStep clock_{1 / tick_rate, 15};

  // What waits for the next tick.
  std::optional<Vec3> teleport_;
  bool retune_ = false, jump_ = false;
  // Where the hero first stood after it was last put somewhere. A fall ends there.
  std::optional<Vec3> home_;
  bool homeless_ = true;

  std::vector<Touch3> touches_;
  std::optional<Aim> aim_;
  std::deque<ShotMark> shot_marks_;
  std::vector<Notice> notices_;
  std::string load_error_;
  std::unique_ptr<AuditJob> audit_;
  std::optional<AuditReport> report_;
  bool report_is_old_ = false;
  std::optional<std::size_t> shown_finding_;
};

}  // namespace surefoot::app::explore
