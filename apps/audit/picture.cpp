#include "audit/picture.hpp"

#include <algorithm>
#include <array>

#include "audit/grid.hpp"
#include "picture/sheet.hpp"

namespace surefoot::app {
namespace {

constexpr std::size_t max_sampled_places = 6000;
constexpr CutLimits cut_limits = {.most = 12, .least_share = 0.015};
// With more findings than this, the numbers of the warnings would hide the plan.
constexpr std::size_t max_numbered = 40;
// Sizes in pixels.
constexpr int letter_width = 11, key_row = 24, key_columns = 3, key_column = 140;

constexpr Color reached_color = Color::hex(0xb8f5c8), start_color = Color::hex(0xffffff);

std::vector<Vec3> sample_of(std::span<const Vec3> places) {
  std::vector<Vec3> sample;
  for (std::size_t i = 0; i < places.size(); i += places.size() / max_sampled_places + 1) {
    sample.push_back(places[i]);
  }
  return sample;
}

// The whole level, unless what was reached would be lost in it.
Box3 pictured_part(const Level& level, const AuditReport& report) {
  Box3 part = audit::box_round(report.reached);
  const double border = ground_distance(part.min, part.max) / 2 + report.character.height;
  for (const int axis : {0, 2}) {
    part.min[axis] = std::max(part.min[axis] - border, level.bounds.min[axis]);
    part.max[axis] = std::min(part.max[axis] + border, level.bounds.max[axis]);
  }
  part.min.y = level.bounds.min.y;
  return part;
}

// Lightens each pixel once, however many places cover it.
void tint_reached(PlanSheet& sheet, const AuditReport& report) {
  const PlanView& view = sheet.view();
  const double half = 0.55 * report.spacing * view.pixels_per_unit;
  std::vector<std::vector<bool>> tinted(
      sheet.cuts().size(), std::vector<bool>(static_cast<std::size_t>(view.width) * view.height));
  const auto within = [](double pixel, int size) {
    return static_cast<int>(std::clamp(pixel, 0.0, size - 1.0));
  };
  for (const Vec3& place : report.reached) {
    const Headroom room = sheet.headroom(place);
    const Vec2 at = view.project(place);
    for (std::size_t plan = 0; plan < tinted.size(); ++plan) {
      if (!room.shows(sheet.cuts()[plan])) continue;
      for (int y = within(at.y - half, view.height); y <= within(at.y + half, view.height); ++y) {
        for (int x = within(at.x - half, view.width); x <= within(at.x + half, view.width); ++x) {
          if (!tinted[plan][y * view.width + x])
            sheet.plans()[plan].blend(x, y, reached_color, 0.3);
          tinted[plan][y * view.width + x] = true;
        }
      }
    }
  }
}

// No finding is left out: one that no plan shows goes on the first that is cut above it.
Image& plan_of(PlanSheet& sheet, Vec3 point) {
  if (Image* plan = sheet.plan_for(point)) return *plan;
  const auto cuts = sheet.cuts();
  return sheet.plans()[std::upper_bound(cuts.begin(), cuts.end() - 1, point.y) - cuts.begin()];
}

void draw_disc(Image& image, Vec2 at, double width, Color color) {
  image.line(at, at, width + 4, picture_background, 0.9);
  image.line(at, at, width, color);
}

void draw_name(Image& image, Vec2 at, const std::string& name, Color color) {
  const int width = letter_width * static_cast<int>(name.size());
  const int x = static_cast<int>(at.x), y = static_cast<int>(at.y);
  const int left = x + 12 + width < image.width() ? x + 12 : x - 12 - width;
  const int top = std::max(std::min(y - 8, image.height() - 18), 2);
  image.line({left + 3.0, top + 7.0}, {left + width - 3.0, top + 7.0}, 19, picture_background, 0.8);
  image.label(left, top, name, color);
}

void draw_findings(PlanSheet& sheet, const AuditReport& report) {
  const PlanView& view = sheet.view();
  const double dot = std::clamp(0.6 * report.spacing * view.pixels_per_unit, 1.5, 6.0);
  // Backwards, so that the faults come out on top.
  for (auto finding = report.findings.rbegin(); finding != report.findings.rend(); ++finding) {
    const bool is_area =
        finding->kind == FindingKind::unreachable || finding->kind == FindingKind::trap;
    for (const Vec3& point : finding->extent) {
      if (Image* plan = sheet.plan_for(point)) {
        const Vec2 at = view.project(point);
        plan->line(at, at, dot, finding_color(finding->kind), is_area ? 0.45 : 0.9);
      }
    }
  }
  for (std::size_t number = report.findings.size(); number > 0; --number) {
    const Finding& finding = report.findings[number - 1];
    Image& plan = plan_of(sheet, finding.position);
    const Vec2 at = view.project(finding.position);
    draw_disc(plan, at, is_fault(finding.kind) ? 13 : 8, finding_color(finding.kind));
    if (is_fault(finding.kind) || report.findings.size() <= max_numbered) {
      draw_name(plan, at, std::to_string(number), finding_color(finding.kind));
    }
  }
  Image& plan = plan_of(sheet, report.start);
  draw_disc(plan, view.project(report.start), 10, start_color);
  draw_name(plan, view.project(report.start), "start", start_color);
}

}  // namespace

Color finding_color(FindingKind kind) {
  constexpr std::array<unsigned, 7> colors = {0xff4d4d, 0xffa726, 0xffee58, 0xc6ff6b,
                                              0x4de1ff, 0xc792ff, 0xff9ecb};
  return Color::hex(colors.at(static_cast<std::size_t>(kind)));
}

Image draw_audit(const Level& level, const AuditReport& report) {
  PlanSheet sheet(level, sample_of(report.reached), pictured_part(level, report), cut_limits);
  tint_reached(sheet, report);
  draw_findings(sheet, report);

  std::vector<std::pair<std::string, Color>> key = {
      {"reached", mix(height_color(0.3), reached_color, 0.3)}};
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
