#include "gltf/name_hints.hpp"

#include <algorithm>

namespace surefoot::loaders::gltf {
namespace {

constexpr bool replaces_art = true;

// A word must come before any that it starts with, since `$col` may stand anywhere in a name.
constexpr NameHint hints[] = {
    {"-noimp", HintEffect::no_subtree},
    {"-navmesh", HintEffect::no_mesh},
    {"-occonly", HintEffect::no_mesh},
    {"UCX_", HintEffect::hull, replaces_art},
    {"UBX_", HintEffect::hull, replaces_art},
    {"USP_", HintEffect::rounded, replaces_art},
    {"UCP_", HintEffect::rounded, replaces_art},
    {"_collider", HintEffect::triangles, replaces_art},
    {"-convcolonly", HintEffect::hull, replaces_art},
    {"-colonly", HintEffect::triangles, replaces_art},
    {"-convcol", HintEffect::hull},
    {"-col", HintEffect::triangles},
};

// Editors number copies: "Wall.001", "Wall_2".
std::string_view without_numbers(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789._ ") + 1);
}

bool same_letters(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

// Where the hint starts in the name, or `npos`. As in Godot, a suffix may follow `-` or `_`, and
// numbers may follow it.
std::size_t position_of(const NameHint& hint, std::string_view name) {
  const std::size_t size = hint.text.size();
  if (hint.text.ends_with('_'))
    return same_letters(name.substr(0, size), hint.text) ? 0 : name.npos;
  const auto has_word_after = [&](std::size_t at) {
    return same_letters(name.substr(at + 1, size - 1), hint.text.substr(1));
  };
  if (const std::size_t end = without_numbers(name).size(); end >= size) {
    const std::size_t at = end - size;
    if ((name[at] == '-' || name[at] == '_') && has_word_after(at)) return at;
  }
  std::size_t at = name.find('$');
  while (at != name.npos && !has_word_after(at)) at = name.find('$', at + 1);
  return at;
}

}  // namespace

const NameHint* find_hint(std::string_view name) {
  for (const NameHint& hint : hints) {
    if (position_of(hint, name) != name.npos) return &hint;
  }
  return nullptr;
}

// "UCX_Rock_2_00" gives "Rock_2_00", "Rock_2" and "Rock".
std::vector<std::string> art_names(std::string_view name) {
  constexpr std::size_t most = 4;
  const NameHint* hint = find_hint(name);
  if (hint == nullptr || !hint->is_proxy) return {};
  std::string art(name);
  art.erase(position_of(*hint, name), hint->text.size());
  std::vector<std::string> names;
  while (!art.empty() && names.size() < most) {
    names.push_back(art);
    const std::size_t last = art.find_last_not_of("0123456789");
    if (last == art.npos) break;
    const bool has_separator = art[last] == '.' || art[last] == '_' || art[last] == ' ';
    if (!has_separator && last + 1 == art.size()) break;
    art.resize(has_separator ? last : last + 1);
  }
  return names;
}

}  // namespace surefoot::loaders::gltf
