// Turns the fields of entities and levels into properties.
#pragma once

#include <surefoot/map_contents.hpp>

#include "ldtk/values.hpp"

namespace surefoot::loaders::ldtk {

struct FieldContext {
  const std::filesystem::path& project;
  // The grid on which points lie, in the map's units.
  Vec2 origin, cell_size;
  Budget& bytes;
};

// Reads `owner`'s `fieldInstances`. A field that is null gives no property.
std::vector<Property> read_fields(const JsonValue& owner, const FieldContext& context);

// Gives each reference to an entity that entity's id, or 0 if the entity's level was not loaded.
void resolve_references(std::vector<Property>& properties,
                        const std::map<std::string, std::uint32_t>& ids);

}  // namespace surefoot::loaders::ldtk
