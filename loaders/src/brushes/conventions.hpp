// What textures, flags and class names mean. The format leaves that to each game; these are the
// conventions that the Quake family and its followers share.
#pragma once

#include <span>

#include "brushes/syntax.hpp"

namespace surefoot::loaders::brushes {

enum class Contents : std::uint8_t {
  solid,
  // Solid, but not drawn.
  clip,
  liquid,
  trigger,
  // Marks its entity's pivot.
  origin,
  // For the map's compiler, or for monsters only.
  nothing
};

struct BrushVerdict {
  Contents contents = Contents::solid;
  bool by_flags = false;
  // Whether some faces say that the brush is solid and others that it is not. It is then solid.
  bool is_mixed = false;
};

BrushVerdict contents_of(std::span<const Face> faces);

// Whether a texture, such as "skip", only fills the unseen faces of any kind of brush.
bool is_filler(std::string_view texture);

// What the brushes of an entity become.
enum class Role : std::uint8_t { level, part, trigger, nothing };

Role role_of(const Entity& entity);

}  // namespace surefoot::loaders::brushes
