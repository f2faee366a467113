#include "explore/recording.hpp"

#include <fmt/core.h>

#include "common/errors.hpp"
#include "explore/file_stamp.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app::explore {

std::filesystem::path free_recording_name(const std::filesystem::path& folder) {
  for (int number = 1;; ++number) {
    std::filesystem::path file = folder / fmt::format("recording-{}.json", number);
    std::error_code ignored;  // Writing the file will report any error.
    if (!std::filesystem::exists(file, ignored)) return file;
  }
}

void write_recording(const Game& game, const std::filesystem::path& file) {
  const Stage& stage = game.stage();
  const Scenario<3>& played = *game.recording();
  const Vec3 end = game.hero().move.position;
  ScenarioScript script;
  script.description =
      fmt::format("Recorded in the explorer. Character 0 is the player, and ends at {},{},{}.",
                  end.x, end.y, end.z);
  script.rate = played.rate;
  script.characters = played.characters;
  for (std::size_t i = 0; i < stage.props.size(); ++i) {
    const ScenarioBody<3>& body = played.bodies[i];
    script.shapes.push_back(
        {stage.props[i].solid, body.angle, body.offset, body.legs, body.surface});
  }
  if (stage.is_mesh_file && file_stamp(stage.source.file) == stage.stamp) {
    ScenarioScript naming = script;
    naming.level = stage.source.file;
    naming.level_options = stage.source.level;
    try {
      write_scenario(file, naming);
      return;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // A scenario cannot name every path, so embed the geometry. Any other error recurs below.
    }
  }
  if (stage.props.empty()) {
    script.shapes.push_back({MeshSolid{stage.level.mesh.vertices, stage.level.mesh.triangles}});
  }
  write_scenario(file, script);
}

}  // namespace surefoot::app::explore
