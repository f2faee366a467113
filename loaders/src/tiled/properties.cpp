#include "tiled/properties.hpp"

#include <algorithm>
#include <cmath>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders {
namespace {

using Properties = std::vector<Property>;

// A type that Tiled may add later is kept as text.
PropertyType type_named(std::string_view name) {
  constexpr std::string_view names[] = {"string", "int",    "float", "bool", "color",
                                        "file",   "object", "class", "list"};
  const auto* found = std::find(std::begin(names), std::end(names), name);
  return static_cast<PropertyType>(found == std::end(names) ? 0 : found - std::begin(names));
}

Element member(const Element& object, std::string_view name) {
  for (const Element& each : object.child("properties").children()) {
    if (each.text("name") == name) return each;
  }
  return object.child("");
}

class PropertyReader {
 public:
  explicit PropertyReader(Budget& bytes) : bytes_(bytes) {}

  // The <property> tags under `holder`'s <properties>. `types` is an old JSON map's list of types.
  Properties members(const Element& holder, std::size_t depth, const Element* types = nullptr) {
    std::map<std::string_view, std::string_view> declared;
    if (types != nullptr) {
      for (const Element& each : types->child("properties").children()) {
        declared[each.text("name")] = each.text("value");
      }
    }
    Properties properties;
    for (const Element& group : holder.children("properties")) {
      for (const Element& each : group.children("property")) {
        const auto type = declared.find(each.text("name"));
        properties.push_back(value(each, each.text("name"),
                                   type == declared.end() ? each.text("type") : type->second,
                                   depth));
      }
    }
    return properties;
  }

  // A JSON list of objects that each have a name, a type and a value.
  Properties records(const Element& list, std::size_t depth) {
    Properties properties;
    for (const Element& record : list.children("item")) {
      const Element held = member(record, "value");
      const std::string_view name = member(record, "name").text("value");
      if (!held && name.empty()) {  // A bare item of a list within a class.
        properties.push_back(value(record, "", record.text("type"), depth));
        continue;
      }
      const Element type = member(record, "type");
      properties.push_back(value(held, name, type ? type.text("value") : held.text("type"), depth));
      properties.back().custom_type = member(record, "propertytype").text("value");
    }
    return properties;
  }

 private:
  Property value(const Element& element, std::string_view name, std::string_view type,
                 std::size_t depth) {
    if (depth > max_map_depth)
      element.fail("properties nested deeper than the limit of {}", max_map_depth);
    Property property = {std::string(name), type_named(type),
                         std::string(element.text("propertytype"))};
    if (property.type == PropertyType::members) {
      property.children = members(element, depth + 1);
    } else if (property.type != PropertyType::list) {
      property.text = element.has("value") ? element.text("value") : element.content();
      interpret(element, property);
    } else if (element.document().is_json()) {
      property.children = records(element, depth + 1);
    } else {
      for (const Element& item : element.children("item")) {
        property.children.push_back(value(item, "", item.text("type"), depth + 1));
      }
    }
    element.with_location(
        [&] { bytes_.spend(sizeof property + name.size() + property.text.size()); });
    return property;
  }

  static void interpret(const Element& element, Property& property) {
    const std::string_view text = trimmed(property.text);
    if (text.empty() || property.type == PropertyType::string) return;
    if (property.type == PropertyType::file) {
      property.text =
          to_utf8(element.with_location([&] { return element.document().resolve_path(text); }));
    } else if (property.type == PropertyType::color) {
      property.number = parse_color(text).value_or(0);
    } else if (property.type == PropertyType::boolean) {
      const std::optional<bool> flag = parse_flag(text);
      if (!flag)
        element.fail("property {} must be true or false, not {}", in_quotes(property.name),
                     in_quotes(text));
      property.number = *flag ? 1 : 0;
      property.text = *flag ? "true" : "false";
    } else if (const std::optional<double> number = parse_number(text)) {
      property.number = *number;
    } else if (text == "inf" || text == "-inf") {
      property.number = text == "inf" ? HUGE_VAL : -HUGE_VAL;
    } else {
      element.fail("property {} must be a number, not {}", in_quotes(property.name),
                   in_quotes(text));
    }
  }

  Budget& bytes_;
};

std::size_t bytes_in(const Properties& properties) {
  std::size_t bytes = 0;
  for (const Property& each : properties) {
    bytes += sizeof each + each.name.size() + each.custom_type.size() + each.text.size() +
             bytes_in(each.children);
  }
  return bytes;
}

}  // namespace

void read_item(const Element& element, MapItem& item, Budget& bytes) {
  item.name = element.text("name");
  // Objects and tiles have "class" only in Tiled 1.9. In JSON, the "type" of others is their kind.
  const bool typed = element.tag() == "object" || element.tag() == "tile";
  item.class_name = element.text(typed && !element.has("class") ? "type" : "class");
  PropertyReader reader(bytes);
  const Element json = element.child("properties"), types = element.child("propertytypes");
  if (!element.document().is_json()) {
    item.properties = reader.members(element, 0);
  } else {
    item.properties =
        json.text("type") == "list" ? reader.records(json, 0) : reader.members(json, 0, &types);
  }
}

std::map<std::uint32_t, Properties> read_old_tile_properties(const Element& tileset,
                                                             Budget& bytes) {
  std::map<std::string_view, Element> types;
  for (const Element& each : tileset.child("tilepropertytypes").child("properties").children()) {
    types.emplace(each.text("name"), each);
  }
  std::map<std::uint32_t, Properties> by_id;
  for (const Element& each : tileset.child("tileproperties").child("properties").children()) {
    const auto own = types.extract(each.text("name"));
    by_id[each.count("name")] =
        PropertyReader(bytes).members(each, 0, own ? &own.mapped() : nullptr);
  }
  return by_id;
}

void inherit(Properties& own, const Properties& base) {
  if (base.empty()) return;
  std::map<std::string, std::size_t> positions;
  for (std::size_t i = 0; i < own.size(); ++i) positions.emplace(own[i].name, i);
  for (const Property& each : base) {
    const auto found = positions.extract(each.name);
    if (!found) {
      own.push_back(each);
    } else if (each.type == PropertyType::members && own[found.mapped()].type == each.type) {
      inherit(own[found.mapped()].children, each.children);
    }
  }
}

std::size_t bytes_in(const MapItem& item) {
  return item.name.size() + item.class_name.size() + bytes_in(item.properties);
}

}  // namespace surefoot::loaders
