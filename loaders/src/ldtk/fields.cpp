#include "ldtk/fields.hpp"

#include <cfloat>

#include "map/math2.hpp"

namespace surefoot::loaders::ldtk {
namespace {

Property number_property(std::string name, PropertyType type, double number) {
  return {std::move(name), type, {}, fmt::format("{}", number), number};
}

Property read_point(const JsonValue& value, const FieldContext& context) {
  const Vec2 cell = pair_in(value, "cx", "cy");
  const Vec2 center = context.origin + multiply(cell + Vec2{0.5, 0.5}, context.cell_size);
  return {.type = PropertyType::members,
          .custom_type = "Point",
          .children = {number_property("x", PropertyType::real, center.x),
                       number_property("y", PropertyType::real, center.y),
                       number_property("cx", PropertyType::integer, cell.x),
                       number_property("cy", PropertyType::integer, cell.y)}};
}

Property read_tile(const JsonValue& value) {
  Property tile = {.type = PropertyType::members, .custom_type = "Tile"};
  for (const char* key : {"tilesetUid", "x", "y", "w", "h"}) {
    tile.children.push_back(number_property(key, PropertyType::integer, number_in(value, key)));
  }
  return tile;
}

Property read_value(std::string_view type, const JsonValue& value, const FieldContext& context) {
  if (type == "Int" || type == "Float") {
    return number_property({}, type == "Int" ? PropertyType::integer : PropertyType::real,
                           value.number(-DBL_MAX, DBL_MAX));
  }
  if (type == "Bool") {
    return {.type = PropertyType::boolean,
            .text = value.boolean() ? "true" : "false",
            .number = value.boolean() ? 1.0 : 0.0};
  }
  if (type == "Color") {
    return {.type = PropertyType::color, .text = value.text(), .number = 1.0 * color_of(value)};
  }
  if (type == "Point") return read_point(value, context);
  if (type == "Tile") return read_tile(value);
  if (type == "EntityRef")
    return {.type = PropertyType::object, .text = name_in(value, "entityIid")};
  if (type == "FilePath") {
    std::string path = value.text();
    const bool absolute = path.starts_with('/') || path.find(':') != std::string::npos;
    if (!path.empty() && !absolute) path.insert(0, to_utf8(context.project.parent_path() / ""));
    return {.type = PropertyType::file, .text = std::move(path)};
  }
  // Text, an enum such as "LocalEnum.Item", or a type that LDtk may add later.
  const std::size_t dot = type.find('.');
  return {.custom_type = std::string(dot == std::string_view::npos ? "" : type.substr(dot + 1)),
          .text = value.is_text() ? value.text() : ""};
}

Property read_field(std::string_view type, const JsonValue& value, const FieldContext& context) {
  const auto read = [&](const JsonValue& item) {
    Property property = item.is_null() ? Property() : read_value(type, item, context);
    spend(context.bytes,
          sizeof property * (1 + property.children.size()) + property.text.size() + type.size(),
          item);
    return property;
  };
  constexpr std::string_view array = "Array<";
  if (!type.starts_with(array) || !type.ends_with('>')) return read(value);
  type = type.substr(array.size(), type.size() - array.size() - 1);
  Property list = {.type = PropertyType::list};
  for (const JsonValue& item : value.list()) list.children.push_back(read(item));
  return list;
}

}  // namespace

std::vector<Property> read_fields(const JsonValue& owner, const FieldContext& context) {
  std::vector<Property> properties;
  for (const JsonValue& field : owner.list_in("fieldInstances")) {
    const std::optional<JsonValue> value = field.find("__value");
    if (!value) continue;
    properties.push_back(read_field(name_in(field, "__type"), *value, context));
    properties.back().name = name_in(field, "__identifier");
  }
  return properties;
}

void resolve_references(std::vector<Property>& properties,
                        const std::map<std::string, std::uint32_t>& ids) {
  for (Property& property : properties) {
    resolve_references(property.children, ids);
    if (property.type != PropertyType::object) continue;
    if (const auto found = ids.find(property.text); found != ids.end()) {
      property.number = found->second;
    }
  }
}

}  // namespace surefoot::loaders::ldtk
