// Colours, text formats and widgets that the panels and the overlays share.
#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>
#include <imgui.h>

#include "audit/audit.hpp"
#include "common/text.hpp"

namespace surefoot::app::explore {

inline constexpr ImU32 text_color = IM_COL32(255, 255, 255, 255);
inline constexpr ImU32 error_color = IM_COL32(255, 120, 110, 255);
inline constexpr ImU32 warning_color = IM_COL32(255, 214, 90, 255);

inline ImU32 color_of(FindingKind kind) {
  if (kind == FindingKind::trap) return IM_COL32(235, 130, 255, 255);
  return kind == FindingKind::leak ? error_color : warning_color;
}

inline ImVec2 to_screen(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

/// With a fixed number of decimals, and no "-0.00".
inline std::string fixed_text(Vec3 v, int decimals = 3) {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    std::string number = fmt::format("{:.{}f}", v[axis], decimals);
    if (number.find_first_not_of("-0.") == std::string::npos && number[0] == '-')
      number.erase(0, 1);
    text += (axis > 0 ? ", " : "") + number;
  }
  return text;
}

/// A name from a file, made safe and short enough to show.
inline std::string name_text(std::string_view name) {
  constexpr std::size_t longest = 60;
  if (name.empty()) return "(unnamed)";
  return name.size() > longest ? printable(name.substr(0, longest)) + "..." : printable(name);
}

/// Wrapped text. ImGui never interprets it as a format string or a label.
inline void paragraph(const std::string& text, ImU32 color = text_color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

/// A label and its value on one line.
inline void row(const char* label, const std::string& value, float indent = 84) {
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(indent);
  ImGui::TextUnformatted(value.c_str());
}

}  // namespace surefoot::app::explore
