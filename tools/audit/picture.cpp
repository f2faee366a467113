#include "audit/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "audit/grid.hpp"
#include "picture/sheet.hpp"

namespace surefoot::app {
namespace {

constexpr std::size_t max_sampled_places = 6000;
constexpr CutLimits cut_limits = {.max_count = 12, .min_fraction = 0.012};
// With more findings than this, the numbers of the warnings would hide the plan.
constexpr std::size_t max_numbered = 40;
// Sizes in pixels.
constexpr int letter_width = 11, key_row = 24, key_columns = 2, key_column = 160;

constexpr double reached_opacity = 0.38;
constexpr Color reached_color = Color::hex(0x9df59a), start_color = Color::hex(0xffffff);

void add_sample(std::vector<Vec3>& sample, std::span<const Vec3> places, std::size_t max_count) {
  for (std::size_t i = 0; i < places.size(); i += places.size() / max_count + 1) {
    sample.push_back(places[i]);
  }
}

// The points that decide where the plans are cut: reached floors, unreached floors and errors.
std::vector<Vec3> places_to_show(const AuditReport& report) {
  std::vector<Vec3> sample, missed, faults;
  add_sample(sample, report.reached, max_sampled_places);
  const std::size_t count = sample.size();
  for (const Finding& finding : report.findings) {
    if (finding.kind == FindingKind::unreachable) {
      missed.insert(missed.end(), finding.extent.begin(), finding.extent.end());
    }
    if (is_fault(finding.kind)) faults.insert(faults.end(), count / 40 + 1, finding.position);
  }
  add_sample(sample, missed, count / 8 + 1);
  add_sample(sample, faults, count / 4 + 1);
  return sample;
}

// The part of the level to draw: the reached area and a wide border.
Box3 pictured_part(const Level& level, const AuditReport& report) {
  Box3 part = io::bounding_box(report.reached);
  const double border = ground_distance(part.min, part.max) / 2 + report.character.height;
  for (const int axis : {0, 2}) {
    part.min[axis] = std::max(part.min[axis] - border, level.bounds.min[axis]);
    part.max[axis] = std::min(part.max[axis] + border, level.bounds.max[axis]);
  }
  part.min.y = level.bounds.min.y;
  return part;
}

// Leaves the background and the white of cut walls as they are.
void tint_floor(Image& plan, int x, int y) {
  const Color color = plan.at(x, y);
  if (std::abs(color.b - picture_background.b) < 0.01F || color.r > 0.7F) return;
  plan.blend(x, y, reached_color, reached_opacity);
}

// Tints each pixel once, however many reached positions cover it.
void tint_reached(PlanSheet& sheet, const AuditReport& report) {
  const PlanView& view = sheet.view();
  const double half = 0.75 * report.spacing * view.pixels_per_unit;
  std::vector<std::vector<bool>> tinted(
      sheet.cuts().size(), std::vector<bool>(static_cast<std::size_t>(view.width) * view.height));
  for (const Vec3& place : report.reached) {
    const Headroom room = sheet.headroom(place);
    const Vec2 at = view.project(place);
    for (std::size_t plan = 0; plan < tinted.size(); ++plan) {
      if (!room.shows(sheet.cuts()[plan])) continue;
      for (int y = pixel_within(at.y - half, view.height);
           y <= pixel_within(at.y + half, view.height); ++y) {
        for (int x = pixel_within(at.x - half, view.width);
             x <= pixel_within(at.x + half, view.width); ++x) {
          if (!tinted[plan][y * view.width + x]) tint_floor(sheet.plans()[plan], x, y);
          tinted[plan][y * view.width + x] = true;
        }
      }
    }
  }
}

// The plan that shows a point. If none does, the first that is cut above the point.
Image& plan_of(PlanSheet& sheet, Vec3 point) {
  if (Image* plan = sheet.plan_for(point)) return *plan;
  const auto cuts = sheet.cuts();
  return sheet.plans()[std::upper_bound(cuts.begin(), cuts.end() - 1, point.y) - cuts.begin()];
}

void draw_disc(Image& image, Vec2 at, double width, Color color) {
  image.line(at, at, width + 4, picture_background, 0.9);
  image.line(at, at, width, color);
}

// Draws each label on a side of its marker that is still free, if there is one.
class LabelPlacer {
 public:
  void draw(Image& image, Vec2 at, const std::string& name, Color color) {
    const double width = letter_width * static_cast<double>(name.size());
    const std::array<Vec2, 4> sides = {
        {{12, -7}, {-12 - width, -7}, {-width / 2, -27}, {-width / 2, 13}}};
    Box2 box;
    for (const Vec2 side : sides) {
      const Vec2 corner = {std::clamp(at.x + side.x, 2.0, image.width() - width),
                           std::max(std::min(at.y + side.y, image.height() - 18.0), 2.0)};
      box = Box2::from_corner(corner, {width + 6, 18});
      if (is_free(image, box) && distance(corner, at + side) < 8) break;
    }
    taken_.emplace_back(&image, box);
    image.line(box.min + Vec2{4, 7}, box.min + Vec2{width - 4, 7}, 18, picture_background, 0.8);
    image.label(static_cast<int>(box.min.x), static_cast<int>(box.min.y), name, color);
  }

 private:
  [[nodiscard]] bool is_free(const Image& image, const Box2& box) const {
    return std::none_of(taken_.begin(), taken_.end(), [&](const auto& taken) {
      const auto& [where, other] = taken;
      return where == &image && other.min.x < box.max.x && box.min.x < other.max.x &&
             other.min.y < box.max.y && box.min.y < other.max.y;
    });
  }

  std::vector<std::pair<const Image*, Box2>> taken_;
};

void draw_findings(PlanSheet& sheet, const AuditReport& report) {
  const PlanView& view = sheet.view();
  const double dot = std::clamp(0.6 * report.spacing * view.pixels_per_unit, 1.5, 6.0);
  // In reverse, so that leaks and traps are drawn on top.
  for (std::size_t number = report.findings.size(); number > 0; --number) {
    const Finding& finding = report.findings[number - 1];
    const bool is_area =
        finding.kind == FindingKind::unreachable || finding.kind == FindingKind::trap;
    for (const Vec3& point : finding.extent) {
      if (Image* plan = sheet.plan_for(point)) {
        const Vec2 at = view.project(point);
        plan->line(at, at, dot, finding_color(finding.kind), is_area ? 0.6 : 0.9);
      }
    }
  }
  for (std::size_t number = report.findings.size(); number > 0; --number) {
    const Finding& finding = report.findings[number - 1];
    Image& plan = plan_of(sheet, finding.position);
    const Vec2 at = view.project(finding.position);
    draw_disc(plan, at, is_fault(finding.kind) ? 13 : 8, finding_color(finding.kind));
  }
  LabelPlacer labels;
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const Finding& finding = report.findings[i];
    if (!is_fault(finding.kind) && report.findings.size() > max_numbered) break;
    labels.draw(plan_of(sheet, finding.position), view.project(finding.position),
                std::to_string(i + 1), finding_color(finding.kind));
  }
  Image& plan = plan_of(sheet, report.start);
  draw_disc(plan, view.project(report.start), 10, start_color);
  labels.draw(plan, view.project(report.start), "start", start_color);
}

}  // namespace

Color finding_color(FindingKind kind) {
  constexpr std::array<unsigned, 7> colors = {0xff4d4d, 0xffa726, 0xffee58, 0x5c8dff,
                                              0x4de1ff, 0xc792ff, 0xff9ecb};
  return Color::hex(colors.at(static_cast<std::size_t>(kind)));
}

Image draw_audit(const Level& level, const AuditReport& report) {
  PlanSheet sheet(level, places_to_show(report), pictured_part(level, report), cut_limits);
  tint_reached(sheet, report);
  draw_findings(sheet, report);

  std::vector<std::pair<std::string, Color>> key = {
      {"reached", mix(height_color(0.3), reached_color, reached_opacity)}};
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const FindingKind kind = report.findings[i].kind;
    if (i == 0 || report.findings[i - 1].kind != kind) {
      key.emplace_back(kind_name(kind), finding_color(kind));
    }
  }
  const int count = static_cast<int>(key.size());
  const int columns = std::max(key_columns, sheet.view().width / key_column);
  const int footer = (count + columns - 1) / columns * key_row + 6;
  Image image = sheet.compose(footer);
  for (int i = 0; i < count; ++i) {
    const int left = 20 + i % columns * key_column;
    const int top = image.height() - footer + i / columns * key_row;
    draw_disc(image, {1.0 * left, top + 7.0}, 11, key[i].second);
    image.label(left + 12, top, key[i].first, picture_text);
  }
  return image;
}

}  // namespace surefoot::app
