#include "brushes/conventions.hpp"

#include <algorithm>
#include <optional>

#include "input/io.hpp"
#include "input/words.hpp"

namespace surefoot::loaders::brushes {
namespace {

// Content flags that Quake 2 and Quake 3 have in common, and Quake 2's windows.
constexpr std::uint32_t solid_flags = 0x1 | 0x2;
constexpr std::uint32_t liquid_flags = 0x8 | 0x10 | 0x20;  // Lava, slime and water.
constexpr std::uint32_t mist_flag = 0x40, area_portal_flag = 0x8000;
constexpr std::uint32_t player_clip_flag = 0x10000, monster_clip_flag = 0x20000;
constexpr std::uint32_t origin_flag = 0x1000000;

// docs/brush-maps.md lists these. A texture is matched without its folder, and by its letters only.
constexpr std::string_view filler_textures = "skip hintskip caulk nodraw null tbempty";
constexpr std::string_view clip_textures = "clip playerclip clipplayer fullclip";
constexpr std::string_view trigger_textures = "trigger aaatrigger";
constexpr std::string_view nothing_textures =
    "hint subtlehint areaportal clusterportal antiportal donotenter nodrop lightgrid "
    "nodrawnonsolid monsterclip clipmon clipmonster botclip";
constexpr std::string_view liquid_words = "water lava slime";
// "lava_rock" is no liquid.
constexpr std::string_view building_words =
    "rock stone brick wall floor ceiling tile metal wood pipe tank trim sign";

constexpr std::string_view nothing_classes = "illusionary areaportal viscluster occluder";
constexpr std::string_view trigger_classes = "trigger area water liquid ladder";
constexpr std::string_view group_classes = "worldspawn group layer detail";
constexpr std::string_view static_classes = "wall static geo geometry clip";
constexpr std::string_view moving_classes = "door toggle breakable moving";

bool has_any(const std::vector<std::string>& words, std::string_view list) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return is_listed(word, list); });
}

// Nothing for a filler.
std::optional<Contents> by_texture(std::string_view texture) {
  const std::size_t start = texture.find_last_of("/\\") + 1;
  const std::string_view name = texture.substr(start);
  // Quake marks liquids with "*", which is "#" in a file's name. Half-Life marks them with "!".
  if (name.find_first_of("*#!") == 0) return Contents::liquid;
  const std::vector<std::string> words = words_of(name);
  std::string letters;
  for (const std::string& word : words) letters += word;
  if (is_listed(letters, filler_textures)) return {};
  if (is_listed(letters, clip_textures)) return Contents::clip;
  if (is_listed(letters, trigger_textures)) return Contents::trigger;
  if (is_listed(letters, nothing_textures)) return Contents::nothing;
  if (letters == "origin") return Contents::origin;
  const bool wet =
      has_any(words, liquid_words) || has_any(words_of(texture.substr(0, start)), "liquid");
  return wet && !has_any(words, building_words) ? Contents::liquid : Contents::solid;
}

std::optional<Contents> by_flags(std::uint32_t flags) {
  if ((flags & origin_flag) != 0) return Contents::origin;
  if ((flags & player_clip_flag) != 0) return Contents::clip;
  if ((flags & solid_flags) != 0) return Contents::solid;
  if ((flags & liquid_flags) != 0) return Contents::liquid;
  if ((flags & (mist_flag | area_portal_flag | monster_clip_flag)) != 0) return Contents::nothing;
  return {};
}

bool blocks(Contents contents) { return contents == Contents::solid || contents == Contents::clip; }

}  // namespace

BrushVerdict contents_of(std::span<const Face> faces) {
  constexpr std::uint32_t hint_surface_flag = 0x100;
  std::uint32_t flags = 0, surface = 0;
  for (const Face& face : faces) flags |= face.contents, surface |= face.surface;
  if (const std::optional<Contents> flagged = by_flags(flags)) return {*flagged, true};
  if ((surface & hint_surface_flag) != 0) return {Contents::nothing, true};

  std::optional<Contents> verdict;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (i > 0 && faces[i].texture == faces[i - 1].texture) continue;
    const std::optional<Contents> contents = by_texture(faces[i].texture);
    if (!contents) continue;
    if (verdict && blocks(*contents) != blocks(*verdict)) return {.is_mixed = true};
    if (!verdict || *contents == Contents::solid) verdict = contents;
  }
  return {verdict.value_or(Contents::solid)};
}

bool is_filler(std::string_view texture) { return !by_texture(texture); }

Role role_of(const Entity& entity) {
  const std::vector<std::string> words = words_of(entity.value("classname"));
  if (has_any(words, nothing_classes)) return Role::nothing;
  if (has_any(words, "trigger")) return Role::trigger;
  if (has_any(words, moving_classes)) return Role::part;
  if (has_any(words, trigger_classes)) return Role::trigger;
  if (words.empty() || has_any(words, group_classes)) return Role::level;
  // A wall that has a name can be switched off by the game.
  const bool is_static = has_any(words, static_classes) && entity.value("targetname").empty();
  return is_static ? Role::level : Role::part;
}

}  // namespace surefoot::loaders::brushes
