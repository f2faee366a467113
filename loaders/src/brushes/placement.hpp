// Reads where an entity stands and which way it faces.
#pragma once

#include <optional>

#include "brushes/syntax.hpp"
#include "mesh/affine.hpp"

namespace surefoot::loaders::brushes {

// Three numbers between blanks. Nothing if `text` is anything else.
std::optional<Vec3> parse_triple(std::string_view text);

// From the entity's `angles`, `mangle` or `angle`. The way that it faces becomes the file's -Y,
// which is +Z once Y is up, as for `forward(0)`.
Affine orientation_of(const Entity& entity);

}  // namespace surefoot::loaders::brushes
