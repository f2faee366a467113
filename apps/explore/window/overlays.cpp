#include "explore/window/overlays.hpp"

#include "explore/window/nav_geometry.hpp"
#include "explore/window/widgets.hpp"

namespace surefoot::app::explore {
namespace {

constexpr ImU32 shade = IM_COL32(10, 12, 18, 170), ruler_color = IM_COL32(80, 230, 255, 255);
constexpr ImU32 ground_color = IM_COL32(90, 255, 130, 255),
                water_color = IM_COL32(32, 128, 208, 120);

// Draws at world positions, with a dark outline so that everything shows on any background.
class Pen {
 public:
  explicit Pen(const View& view) : view_(view), list_(*ImGui::GetBackgroundDrawList()) {}

  void line(Vec3 a, Vec3 b, ImU32 color, float width = 2) const {
    const auto ends = view_.project(a, b);
    if (!ends) return;
    list_.AddLine(to_screen(ends->first), to_screen(ends->second), shade, width + 2);
    list_.AddLine(to_screen(ends->first), to_screen(ends->second), color, width);
  }

  void dot(Vec3 point, ImU32 color, float radius) const {
    const std::optional<Vec2> at = on_screen(point);
    if (!at) return;
    list_.AddCircleFilled(to_screen(*at), radius + 1.5F, shade, 12);
    list_.AddCircleFilled(to_screen(*at), radius, color, 12);
  }

  void ring(Vec3 middle, double radius, ImU32 color) const {
    for (int heading = 0; heading < 360; heading += 15) {
      line(middle + forward(heading) * radius, middle + forward(heading + 15) * radius, color);
    }
  }

  void label(Vec3 point, const std::string& text, ImU32 color) const {
    write(point, {10, -20}, text, color);
  }

  // A label centred on the point.
  void sign(Vec3 point, const std::string& text) const {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    write(point, Vec2{size.x, size.y} / -2, text, text_color);
  }

  void box(const Box3& box, ImU32 color) const {
    const auto corner = [&](int bits) {
      Vec3 point;
      for (int axis = 0; axis < 3; ++axis)
        point[axis] = (bits >> axis & 1) != 0 ? box.max[axis] : box.min[axis];
      return point;
    };
    for (int bits = 0; bits < 8; ++bits) {
      for (const int along : {1, 2, 4}) {
        if ((bits & along) == 0) line(corner(bits), corner(bits | along), color, 1);
      }
    }
  }

 private:
  void write(Vec3 point, Vec2 offset, const std::string& text, ImU32 color) const {
    const std::optional<Vec2> at = on_screen(point);
    if (!at) return;
    const ImVec2 corner = to_screen(*at + offset), size = ImGui::CalcTextSize(text.c_str());
    list_.AddRectFilled({corner.x - 4, corner.y - 2},
                        {corner.x + size.x + 4, corner.y + size.y + 2}, shade, 4);
    list_.AddText(corner, color, text.c_str());
  }

  [[nodiscard]] std::optional<Vec2> on_screen(Vec3 point) const {
    return view_.may_see(point, 0) ? view_.project(point) : std::nullopt;
  }

  const View& view_;
  ImDrawList& list_;
};

void draw_crosshair(const View& view) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddCircle(to_screen(view.size / 2), 4, shade, 16, 3.5F);
  list.AddCircle(to_screen(view.size / 2), 4, text_color, 16, 1.5F);
}

void draw_ruler(const Pen& pen, const Explorer& explorer) {
  const std::vector<Vec3>& points = explorer.ruler.points;
  if (explorer.aim() && (explorer.camera.flying || points.size() == 1)) {
    pen.dot(explorer.aim()->snapped, text_color, 3);
    if (points.size() == 1) pen.line(points[0], explorer.aim()->snapped, text_color, 1);
  }
  if (const std::optional<Box3> box = explorer.ruler.box()) {
    pen.box(*box, ruler_color);
    pen.line(points[0], points[1], ruler_color, 3);
    pen.label((points[0] + points[1]) / 2, fmt::format("{:.3f}", distance(points[0], points[1])),
              ruler_color);
  }
  for (const Vec3 point : points) {
    pen.dot(point, ruler_color, 5);
    pen.label(point, fixed_text(point), ruler_color);
  }
}

void draw_path(const Pen& pen, const NavPath& path, const NavSettings& settings) {
  const ImU32 color = path.complete() ? ground_color : error_color;
  const std::span<const NavWaypoint> points = path.points();
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (const NavLink* link = points[i - 1].link) {
      const auto curve = link_curve(settings, *link);
      for (std::size_t j = 1; j < curve.size(); ++j)
        pen.line(curve[j - 1], curve[j], warning_color, 3);
    } else {
      pen.line(points[i - 1].position, points[i].position, color, 3);
    }
  }
  for (const NavWaypoint& point : points) pen.dot(point.position, color, 3);
}

void draw_ground(const Pen& pen, const Explorer& explorer) {
  const Game& game = explorer.game();
  for (const Actor& actor : game.actors()) {
    const CharacterMove3& move = actor.move;
    const CharacterDef3 def = *game.world().settings(actor.id);
    const Vec3 feet = game.drawn_pose(actor.id, explorer.blend()).position;
    const ImU32 color =
        move.stuck || move.crushed ? error_color : (move.grounded ? ground_color : warning_color);
    pen.ring(feet, def.radius, color);
    if (!move.grounded) continue;
    const Vec3 point = move.ground.point + (feet - move.position);
    pen.dot(point, color, 3);
    pen.line(point, point + move.ground.normal * (2 * def.radius), color);
  }
}

bool is_hidden(const Explorer& explorer, const View& view, Vec3 point) {
  return static_cast<bool>(explorer.game().world().cast_ray_any(
      {view.eye, point - view.eye, distance(point, view.eye)}, {.mask = ~character_layer}));
}

void draw_signs(const Pen& pen, const Explorer& explorer, const View& view) {
  constexpr double legible_within = 30;
  for (const Sign& sign : explorer.stage()->signs) {
    if (distance(sign.position, view.eye) > legible_within) continue;
    if (!is_hidden(explorer, view, sign.position)) pen.sign(sign.position, sign.text);
  }
}

void draw_findings(const Pen& pen, const Explorer& explorer, const View& view) {
  constexpr std::size_t max_marked = 300, max_dots = 600;
  const std::vector<Finding>& findings = explorer.report()->findings;
  const double height = explorer.tuning().def.height;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    const bool chosen = explorer.shown_finding() == i;
    if (!chosen && i >= max_marked) continue;
    const ImU32 color = color_of(finding.kind);
    const Vec3 top = finding.position + Vec3{0, height / 2, 0};
    // Behind a wall, a leak or trap is only a dot, and a warning is not drawn.
    if (!chosen && is_hidden(explorer, view, top)) {
      if (is_fault(finding.kind)) pen.dot(finding.position, color, 3);
      continue;
    }
    if (chosen) {
      const std::size_t stride = finding.extent.size() / max_dots + 1;
      for (std::size_t j = 0; j < finding.extent.size(); j += stride)
        pen.dot(finding.extent[j], color, 2);
      pen.ring(finding.position, height / 4, color);
    }
    pen.line(finding.position, top, color);
    pen.dot(top, color, chosen ? 7 : 5);
    pen.label(top, fmt::format("{} {}", i + 1, kind_name(finding.kind)), color);
  }
}

}  // namespace

void Overlays::draw(const Explorer& explorer, const View& view, const DisplayOptions& shown,
                    double seconds) {
  const Pen pen(view);
  if (water_level(explorer.game().world(), view.eye)) {
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, to_screen(view.size), water_color);
  }
  draw_signs(pen, explorer, view);
  if (explorer.report()) draw_findings(pen, explorer, view);
  if (explorer.path() != nullptr) draw_path(pen, *explorer.path(), explorer.nav_mesh().settings());
  if (shown.ground) draw_ground(pen, explorer);

  constexpr double lifetime = 0.7;
  const double radius = explorer.tuning().def.radius;
  for (RecentTouch& recent : touches_) recent.age += seconds;
  std::erase_if(touches_, [](const RecentTouch& recent) { return recent.age > lifetime; });
  for (const Touch3& touch : explorer.touches()) {
    std::erase_if(touches_, [&](const RecentTouch& recent) {
      return distance(recent.touch.point, touch.point) < radius / 50;
    });
    touches_.push_back({touch});
  }
  for (const auto& [touch, age] : touches_) {
    if (!shown.contacts) break;
    const ImU32 color = IM_COL32(255, 140, 40, static_cast<int>(255 * (1 - age / lifetime)));
    pen.dot(touch.point, color, 3);
    pen.line(touch.point, touch.point + touch.normal * (1.5 * radius), color);
  }
  draw_ruler(pen, explorer);
  draw_crosshair(view);
}

}  // namespace surefoot::app::explore
