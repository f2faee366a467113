#include <algorithm>

#include "explore/window/controls.hpp"
#include "explore/window/panels.hpp"
#include "explore/window/widgets.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app::explore {
namespace {

// ImGui sliders that record whether any of them was changed.
struct Sliders {
  double units;
  bool changed = false;

  void number(const char* label, double& value, double low, double high,
              const char* format = "%.2f") {
    changed |= ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &low, &high, format);
  }

  // The limits are in metres.
  void length(const char* label, double& value, double low, double high) {
    number(label, value, low * units, high * units, units < 0.5 ? "%.6f" : "%.2f");
  }

  // A slider whose highest position means `unlimited`.
  void limit(const char* label, double& value, double high) {
    double shown = std::min(value, high * units);
    const double before = shown;
    number(label, shown, units, high * units,
           value == unlimited ? "no limit" : (units < 0.5 ? "%.6f" : "%.1f"));
    if (shown != before) value = shown == high * units ? unlimited : shown;
  }
};

void feel_sliders(Sliders& sliders, CharacterDef3& def) {
  Feel& feel = def.feel;
  sliders.limit("Acceleration", feel.acceleration, 150);
  sliders.number("Air control", feel.air_control, 0, 1);
  sliders.number("Jump cut", feel.jump_cut, 0, 1);
  sliders.number("Sine jump", feel.sine_jump_time, 0, 1, "%.2f s");
  sliders.number("Coyote time", feel.coyote_time, 0, 0.5, "%.2f s");
  sliders.number("Jump buffer", feel.jump_buffer_time, 0, 0.5, "%.2f s");
  sliders.number("Eye smoothing", feel.eye_smoothing_time, 0, 0.5, "%.2f s");
  constexpr std::uint32_t no_jumps = 0, max_jumps = 5;
  sliders.changed |=
      ImGui::SliderScalar("Air jumps", ImGuiDataType_U32, &feel.air_jumps, &no_jumps, &max_jumps);
  sliders.length("Wall jump speed", feel.wall_jump_speed, 0, 15);
  sliders.length("Ledge catch", def.ledge_catch, 0, 1.5);
  sliders.limit("Fall speed", def.max_fall_speed, 60);
  sliders.changed |= ImGui::Checkbox("Keeps a platform's velocity", &def.keep_platform_velocity);
  sliders.changed |= ImGui::Checkbox("Constant speed on slopes", &def.constant_speed);
}

}  // namespace

void character_panel(Explorer& explorer) {
  Tuning tuning = explorer.tuning();
  CharacterDef3& def = tuning.def;
  Sliders sliders = {explorer.stage()->source.units};
  int shape = static_cast<int>(def.shape);
  sliders.changed |= ImGui::Combo("Shape", &shape, "Capsule\0Box\0Ellipsoid\0");
  def.shape = static_cast<CharacterShape3>(shape);
  sliders.length("Radius", def.radius, 0.05, 1.5);
  sliders.length("Height", def.height, 0.2, 4);
  sliders.length("Crouched", tuning.crouch_height, 0.2, 4);
  sliders.length("Step", def.step, 0, 1.5);
  sliders.number("Slope", def.slope, 0, 89, "%.0f°");
  sliders.length("Gravity", def.gravity, 1, 60);
  sliders.length("Jump height", tuning.jump_height, 0, 5);
  sliders.length("Walk speed", tuning.walk_speed, 0.5, 20);
  sliders.length("Run speed", tuning.run_speed, 0.5, 40);
  sliders.length("Crouch speed", tuning.crouch_speed, 0.5, 10);
  if (ImGui::TreeNodeEx("Feel", ImGuiTreeNodeFlags_NoTreePushOnOpen)) feel_sliders(sliders, def);
  if (sliders.changed) explorer.tune(tuning);

  if (ImGui::Button("Copy as C++##character"))
    copy_text(explorer, tuning_as_cpp(explorer.tuning()));
  ImGui::SameLine();
  if (ImGui::Button("For a scenario")) {
    CharacterDef3 here = explorer.tuning().def;
    here.position = explorer.game().hero().move.position;
    copy_text(explorer, character_json(here));
  }
  ImGui::SameLine();
  if (ImGui::Button("Reset")) explorer.tune(default_tuning(explorer.stage()->source));
  if (explorer.tuning_is_pending())
    paragraph("The new size waits for room: step into the open.", warning_color);
  ImGui::TextDisabled("Ctrl+click a slider to type.");
}

}  // namespace surefoot::app::explore
