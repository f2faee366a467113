#include "explore/window/panels.hpp"

#include <algorithm>
#include <utility>

#include "explore/window/controls.hpp"
#include "explore/window/widgets.hpp"

namespace surefoot::app::explore {
namespace {

void keys_panel() {
  constexpr std::pair<const char*, const char*> keys[] = {
      {"WASD, arrows", "Move"},
      {"Shift", "Run"},
      {"Space", "Jump; in flight, rise"},
      {"C, Ctrl", "Crouch; in flight, sink"},
      {"Click", "Shoot; in flight, mark"},
      {"F", "Fly, or drop into walking"},
      {"Wheel", "Speed of flight"},
      {"V", "First or third person"},
      {"M", "Mark a point"},
      {"B, Shift+B", "Copy the box: C++, JSON"},
      {"X", "Copy the point aimed at"},
      {"R", "Record, or save that"},
      {"N, Shift+N", "Audit; visit the findings"},
      {"H", "Start or end a horde"},
      {"Home", "Back to the start"},
      {"F1", "Hide the panels"}};
  for (const auto& [key, action] : keys) row(key, action, 112);
}

// Expands the next header when `now` turns true.
void open_when(bool now, bool& before) {
  if (now && !before) ImGui::SetNextItemOpen(true);
  before = now;
}

}  // namespace

void Panels::draw() {
  constexpr float width = 310, margin = 10;
  ImGui::SetNextWindowPos({margin, margin});
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, ImGui::GetIO().DisplaySize.y - 2 * margin});
  if (ImGui::Begin("Surefoot explorer", nullptr,
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
    ImGui::PushItemWidth(150);
    if (!explorer_.load_error().empty()) paragraph(explorer_.load_error(), error_color);
    view();
    if (ImGui::CollapsingHeader("Level")) level();
    if (ImGui::CollapsingHeader("Character")) character_panel(explorer_);
    if (ImGui::CollapsingHeader("Overlays")) overlays();
    if (ImGui::CollapsingHeader("Horde")) horde();
    open_when(!explorer_.ruler.points.empty(), had_marks_);
    if (ImGui::CollapsingHeader("Measure")) measure();
    open_when(explorer_.audit() != nullptr || explorer_.report(), had_audit_);
    if (ImGui::CollapsingHeader("Audit")) audit();
    if (ImGui::CollapsingHeader("Keys", ImGuiTreeNodeFlags_DefaultOpen)) keys_panel();
    ImGui::PopItemWidth();
  }
  ImGui::End();
}

void Panels::view() {
  Camera& camera = explorer_.camera;
  if (ImGui::RadioButton("Walk", !camera.flying)) explorer_.set_flying(false);
  ImGui::SameLine();
  if (ImGui::RadioButton("Fly", camera.flying)) explorer_.set_flying(true);
  ImGui::SameLine();
  if (explorer_.game().recording() == nullptr) {
    if (ImGui::Button("Record")) explorer_.start_recording();
  } else if (ImGui::Button("Save the recording")) {
    explorer_.finish_recording();
  }
  if (camera.flying) {
    const double slowest = explorer_.stage()->size() / 2000,
                 fastest = explorer_.stage()->size() * 2;
    ImGui::SliderScalar("Speed", ImGuiDataType_Double, &camera.fly_speed, &slowest, &fastest,
                        "%.3g",
                        ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp |
                            ImGuiSliderFlags_NoRoundToFormat);
  } else {
    ImGui::Checkbox("Third person", &camera.third_person);
  }
}

void Panels::level() {
  const Stage& stage = *explorer_.stage();
  paragraph(printable(stage.level.name));
  row("Triangles", with_commas(stage.level.mesh.triangles.size()));
  row("From", fixed_text(stage.level.bounds.min, 2));
  row("To", fixed_text(stage.level.bounds.max, 2));
  for (const std::string& note : stage.notes) paragraph(printable(note), warning_color);
  if (!stage.source.file.empty()) {
    constexpr std::pair<const char*, double> choices[] = {
        {"Kilometres", 0.001}, {"Metres", 1},          {"Feet", 1 / 0.3048}, {"Decimetres", 10},
        {"Quake: 32", 32},     {"Inches", 1 / 0.0254}, {"Centimetres", 100}, {"Millimetres", 1000}};
    Source source = stage.source;
    if (ImGui::BeginCombo("Units", "Choose", ImGuiComboFlags_HeightLarge)) {
      for (const auto& [name, units] : choices) {
        if (!ImGui::Selectable(name, units == stage.source.units)) continue;
        source.units = units;
        explorer_.open(source);
      }
      ImGui::EndCombo();
    }
    if (ImGui::InputDouble("To the metre", &source.units, 0, 0, "%g",
                           ImGuiInputTextFlags_EnterReturnsTrue)) {
      source.units = std::clamp(source.units, Source::min_units, Source::max_units);
      explorer_.open(source);
    }
    bool z_up = source.level.up == UpAxis::z;
    if (stage.is_mesh_file && ImGui::Checkbox("Z is up in the file", &z_up)) {
      source.level.up = z_up ? UpAxis::z : UpAxis::y;
      explorer_.open(source);
    }
    if (ImGui::Button("Open the playground")) explorer_.open({});
  }
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##path", "Drop a file, or type its path", path_.data(),
                               path_.size(), ImGuiInputTextFlags_EnterReturnsTrue) &&
      path_[0] != '\0') {
    explorer_.open_file(path_.data());
  }
}

void Panels::overlays() {
  ImGui::Checkbox("Contacts (1)", &shown_.contacts);
  ImGui::Checkbox("Ground state (2)", &shown_.ground);
  ImGui::Checkbox("Walkable green, too steep red (3)", &shown_.slopes);
  ImGui::Checkbox("The BVH near the crosshair (4)", &shown_.tree);
  ImGui::Checkbox("Triangles (5)", &shown_.triangles);
  ImGui::Checkbox("Navigation mesh, links and a path (6)", &explorer_.shows_nav_mesh);
  ImGui::Checkbox("Shadows", &shown_.shadows);
  ImGui::SameLine();
  ImGui::Checkbox("Antialiasing", &shown_.smooth);
}

void Panels::measure() {
  const std::vector<Vec3>& points = explorer_.ruler.points;
  ImGui::Checkbox("Snap to vertices", &explorer_.snapping);
  if (ImGui::Button("Copy the camera's place"))
    copy_text(explorer_, numbers_text(explorer_.camera.position));
  for (std::size_t i = 0; i < points.size(); ++i)
    row(i == 0 ? "From" : "To", fixed_text(points[i]));
  const std::optional<Box3> box = explorer_.ruler.box();
  if (!box) {
    paragraph(points.empty() ? "Aim at a point, and press M." : "Now mark the other.");
    return;
  }
  row("Distance", fmt::format("{:.3f}", distance(points[0], points[1])));
  row("Level", fmt::format("{:.3f}", ground_distance(points[0], points[1])));
  row("Slope", fmt::format("{:.1f}°", Look::toward(points[1] - points[0]).pitch));
  row("Size", fixed_text(box->max - box->min));
  if (ImGui::Button("Copy as C++")) copy_text(explorer_, box_as_cpp(*box));
  ImGui::SameLine();
  if (ImGui::Button("As a scenario shape")) copy_text(explorer_, box_as_scenario(*box));
  if (ImGui::Button("Clear")) explorer_.ruler = {};
}

void Panels::horde() {
  int size = static_cast<int>(explorer_.horde_size);
  ImGui::SliderInt("Zombies", &size, 1, static_cast<int>(Horde::max_size), "%d",
                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  explorer_.horde_size = static_cast<std::size_t>(size);
  if (ImGui::Button("Send them after me")) explorer_.start_horde(explorer_.horde_size);
  if (!explorer_.wants_horde()) return;
  ImGui::SameLine();
  if (ImGui::Button("End the chase")) explorer_.start_horde(0);
}

void Panels::audit() {
  if (const AuditJob* job = explorer_.audit()) {
    ImGui::ProgressBar(static_cast<float>(job->progress()), {200, 0});
    ImGui::SameLine();
    if (ImGui::Button("Cancel")) explorer_.cancel_audit();
  } else if (ImGui::Button("Look for leaks and traps")) {
    explorer_.start_audit();
  }
  if (!explorer_.report()) {
    paragraph("Or drop a report from surefoot audit --json.");
    return;
  }
  const AuditReport& report = *explorer_.report();
  if (explorer_.report_is_old()) paragraph("The level has changed since.", warning_color);
  paragraph(fmt::format("{}; the reachable area is {:.0f}.",
                        counted(report.findings.size(), "finding"), report.reachable_area));
  if (!report.findings.empty()) findings();
  if (const auto index = explorer_.shown_finding())
    paragraph(printable(explorer_.report()->findings[*index].message));
}

void Panels::findings() {
  const std::vector<Finding>& findings = explorer_.report()->findings;
  const float line = ImGui::GetTextLineHeightWithSpacing();
  ImGui::BeginChild("findings",
                    {0, line * static_cast<float>(std::min<std::size_t>(findings.size(), 10))});
  const std::optional<std::size_t> shown = explorer_.shown_finding();
  if (shown && shown != listed_finding_) ImGui::SetScrollY(line * (static_cast<float>(*shown) - 4));
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(findings.size()), line);
  while (clipper.Step()) {
    for (auto i = static_cast<std::size_t>(clipper.DisplayStart);
         std::cmp_less(i, clipper.DisplayEnd); ++i) {
      const Finding& finding = findings[i];
      const std::string label = fmt::format("{} {} at {}", i + 1, kind_name(finding.kind),
                                            fixed_text(finding.position, 1));
      ImGui::PushStyleColor(ImGuiCol_Text, color_of(finding.kind));
      if (ImGui::Selectable(label.c_str(), shown == i)) explorer_.show_finding(i);
      ImGui::PopStyleColor();
    }
  }
  listed_finding_ = explorer_.shown_finding();
  ImGui::EndChild();
}

}  // namespace surefoot::app::explore
