#include "explore/window/hud.hpp"

#include <algorithm>

#include "explore/window/widgets.hpp"

namespace surefoot::app::explore {
namespace {

constexpr float margin = 10;

// Begins an auto-sized box in a corner or at an edge. `anchor` is from 0 to 1 across and down.
void begin_box(const char* name, ImVec2 anchor) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(
      {margin + (size.x - 2 * margin) * anchor.x, margin + (size.y - 2 * margin) * anchor.y},
      ImGuiCond_Always, anchor);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
}

std::string ground_name(const Game& game) {
  const CharacterMove3& move = game.hero().move;
  return name_text(game.names_of(move.ground.body, move.ground.part, move.ground.primitive).object);
}

std::string slope_text(Vec3 normal) {
  return fmt::format("{:.1f}°", 90 - Look::toward(normal).pitch);
}

// Describes climbing or swimming. Null in any other mode.
const char* mode_text(const Game& game) {
  if (game.hero_mode() == MoveMode::climb) return "on a ladder";
  return game.hero_mode() == MoveMode::fly ? "in the water" : nullptr;
}

void show_ground_state(const Game& game) {
  const CharacterMove3& move = game.hero().move;
  std::string state = move.grounded ? "grounded" : (move.velocity.y > 0 ? "rising" : "falling");
  if (const char* mode = mode_text(game)) state = mode;
  if (move.stuck) state += ", stuck";
  if (move.crushed) state += ", crushed";
  row("State", state);
  row("Ground", move.grounded ? ground_name(game) + ", " + slope_text(move.ground.normal) : "none");
  row("Velocity", fixed_text(move.velocity, 2));
  row("Height", fmt::format("{:g}", game.hero_settings().height));
}

void show_aim(const Explorer& explorer) {
  if (!explorer.aim()) {
    row("Point", "nothing under the crosshair");
    return;
  }
  const Hit3& hit = explorer.aim()->hit;
  const Names names = explorer.game().names_of(hit.body, hit.part, hit.primitive);
  row("Point", fixed_text(hit.point));
  row("Normal", fixed_text(hit.surface_normal) + "  (" + slope_text(hit.surface_normal) + ")");
  row("Distance", fmt::format("{:.3f}", hit.distance));
  row("Object", name_text(names.object));
  row("Material", name_text(names.material));
}

void show_navigation(const Explorer& explorer) {
  if (const NavPath* path = explorer.path()) {
    row("Path", fmt::format("{:.2f}{}", path->length(), path->complete() ? "" : ", incomplete"));
  }
  if (const Horde* horde = explorer.horde()) {
    row("Zombies", fmt::format("{}, and {} shot", with_commas(horde->zombies().size()),
                               with_commas(horde->kills())));
  }
}

void draw_readout(const Explorer& explorer, const DisplayOptions& shown) {
  const Camera& camera = explorer.camera;
  const Game& game = explorer.game();
  begin_box("readout", {1, 0});
  if (camera.flying) {
    row("Camera", fixed_text(camera.position));
    row("Speed", fmt::format("{:.3g} a second", camera.fly_speed));
  } else {
    row("Feet", fixed_text(game.hero().move.position));
  }
  row("Look",
      fmt::format("heading {:.1f}°, pitch {:.1f}°", camera.look.heading, camera.look.pitch));
  if (camera.flying) {
    ImGui::Separator();
    show_aim(explorer);
  }
  if (shown.ground || shown.contacts) ImGui::Separator();
  if (shown.ground) show_ground_state(game);
  if (shown.contacts) {
    row("Contacts", std::to_string(game.hero().move.touch_count));
    for (const Touch3& touch : game.hero().move.touches()) {
      row("", name_text(game.names_of(touch.body, touch.part, touch.primitive).object) + ", " +
                  slope_text(touch.normal));
    }
  }
  show_navigation(explorer);
  if (game.recording() != nullptr) {
    paragraph(
        fmt::format("Recording: {:.1f} s", static_cast<double>(game.recorded_ticks()) / tick_rate),
        error_color);
  }
  ImGui::End();
}

}  // namespace

std::string status_line(const Explorer& explorer) {
  const Game& game = explorer.game();
  const CharacterMove3& move = game.hero().move;
  std::string line =
      name_text(std::filesystem::path(explorer.stage()->level.name).filename().string());
  if (!explorer.camera.flying) {
    line += ": walking at " + fixed_text(move.position, 2);
    const char* mode = mode_text(game);
    line += move.grounded ? " on " + ground_name(game)
                          : fmt::format(" {}", mode != nullptr ? mode : "in the air");
  } else {
    line += ": flying at " + fixed_text(explorer.camera.position, 2);
  }
  return line + fmt::format(", heading {:.0f}, pitch {:.0f} - Surefoot explorer",
                            explorer.camera.look.heading, explorer.camera.look.pitch);
}

void Hud::add(const Notice& notice) {
  constexpr std::size_t max_notices = 3;
  if (notices_.size() == max_notices) notices_.pop_front();
  notices_.push_back(
      {notice, notice.is_error ? 12 : 3 + 0.06 * static_cast<double>(notice.text.size())});
}

void Hud::draw(const Explorer& explorer, const DisplayOptions& shown, bool captured,
               double seconds) {
  for (Showing& showing : notices_) showing.seconds_left -= seconds;
  std::erase_if(notices_, [](const Showing& showing) { return showing.seconds_left < 0; });
  draw_readout(explorer, shown);
  draw_notices(explorer, captured || !shown.panels);
}

void Hud::draw_notices(const Explorer& explorer, bool captured) {
  const bool is_busy =
      explorer.loading() || explorer.audit() != nullptr || explorer.nav_job() != nullptr;
  if (notices_.empty() && captured && !is_busy) return;
  begin_box("notices", {1, 1});
  ImGui::PushTextWrapPos(std::min(620.0F, ImGui::GetIO().DisplaySize.x * 0.6F));
  for (const Showing& showing : notices_) {
    paragraph(showing.notice.text, showing.notice.is_error ? error_color : text_color);
  }
  if (explorer.loading()) paragraph("Loading...", warning_color);
  if (explorer.audit() != nullptr) {
    paragraph(fmt::format("Auditing: {:.0f}%", 100 * explorer.audit()->progress()), warning_color);
  }
  if (const NavJob* job = explorer.nav_job()) {
    paragraph(fmt::format("Building the navigation mesh: {:.0f}%", 100 * job->progress()),
              warning_color);
  }
  if (!captured) ImGui::TextDisabled("Click the scene to look about. Esc frees the mouse.");
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace surefoot::app::explore
