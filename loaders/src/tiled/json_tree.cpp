// Reads Tiled's JSON into the form of its XML, so that one reader serves both.
#include <nlohmann/json.hpp>

#include "input/io.hpp"
#include "input/limits.hpp"
#include "io/json.hpp"
#include "tiled/document.hpp"

namespace surefoot::loaders {
namespace {

using nlohmann::json;
using pugi::xml_node;

// The tag for JSON values that have no XML counterpart. They are ignored.
constexpr const char* other_tag = "json";

// An iterator that records how far the parser has read. nlohmann reports offsets only in errors.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** reached;

  reference operator*() const { return *at; }
  Cursor& operator++() { return *reached = ++at, *this; }
  bool operator==(const Cursor& other) const { return at == other.at; }
};

// pugixml reports running out of memory through its return values.
void check(bool done) {
  if (!done) throw std::bad_alloc();
}

void set(xml_node node, const char* key, const char* value) {
  check(node.append_attribute(key).set_value(value));
}

xml_node add(xml_node parent, const char* tag) {
  const xml_node node = parent.append_child(tag);
  check(!node.empty() && std::string_view(node.name()) == tag);
  return node;
}

bool holds_properties(std::string_view key) {
  return key == "properties" || key == "propertytypes" || key == "tileproperties" ||
         key == "tilepropertytypes";
}

// For a JSON array whose items are direct children in XML, the items' tag. Otherwise null.
const char* member_tag(std::string_view key) {
  constexpr std::pair<std::string_view, const char*> tags[] = {{"layers", "layer"},
                                                               {"tilesets", "tileset"},
                                                               {"objects", "object"},
                                                               {"tiles", "tile"},
                                                               {"chunks", "chunk"}};
  for (const auto& [list, tag] : tags) {
    if (key == list) return tag;
  }
  return nullptr;
}

void move_image(xml_node node) {
  if (std::string_view(node.attribute("image").value()).empty()) return;
  const xml_node image = add(node, "image");
  set(image, "source", node.attribute("image").value());
  set(image, "width", node.attribute("imagewidth").value());
  set(image, "height", node.attribute("imageheight").value());
  set(image, "trans", node.attribute("transparentcolor").value());
}

// In JSON, a layer's encoding and chunks are siblings of its data. In XML they are inside <data>.
void move_tile_data(xml_node layer) {
  if (layer.child("data").empty() && layer.child("chunk").empty()) return;
  xml_node data = layer.child("data").empty() ? add(layer, "data") : layer.child("data");
  for (xml_node chunk = layer.child("chunk"), next; !chunk.empty(); chunk = next) {
    next = chunk.next_sibling("chunk");
    chunk.append_move(chunk.child("data").first_child());
    data.append_move(chunk);
  }
  set(data, "encoding", layer.attribute("encoding").as_string("csv"));
  set(data, "compression", layer.attribute("compression").value());
}

std::string type_of(xml_node node) { return lower_case(trimmed(node.attribute("type").value())); }

std::string root_tag(xml_node root) {
  if (!type_of(root).empty()) return type_of(root);
  if (!root.attribute("orientation").empty() || !root.attribute("width").empty()) return "map";
  if (!root.attribute("tilewidth").empty()) return "tileset";
  return root.child("object").empty() ? other_tag : "template";
}

// Gives a finished object the form that it has in XML.
void reshape(xml_node node) {
  const std::string_view tag = node.name();
  move_image(node);
  if (tag == "layer") {
    move_tile_data(node);
    const std::string type = type_of(node);
    if (type == "objectgroup" || type == "imagelayer" || type == "group")
      check(node.set_name(type.c_str()));
  } else if (tag == "object") {
    for (const char* kind : {"ellipse", "capsule", "point"}) {
      if (node.attribute(kind).as_bool()) add(node, kind);
    }
  } else if (tag == "tiles") {  // Before Tiled 1.2, an object with the ids as its keys.
    while (xml_node tile = node.first_child()) {
      set(tile, "id", tile.name());
      check(tile.set_name("tile"));
      node.parent().append_move(tile);
    }
  }
}

class TreeBuilder final : public json::json_sax_t {
 public:
  TreeBuilder(std::string_view text, pugi::xml_document& tree, Budget& values)
      : text_(text), values_(values) {
    open_.push_back({tree, Inside::list, other_tag});
  }

  void read() {
    constexpr bool allow_comments = true;
    reached_ = text_.data();
    const char* const start = std::to_address(text_.begin());
    json::sax_parse(Cursor{start, &reached_}, Cursor{start + text_.size(), &reached_}, this,
                    json::input_format_t::json, true, allow_comments);
  }

  bool null() override { return open_.back().inside != Inside::tiles || scalar("string", "null"); }
  bool boolean(bool value) override { return scalar("bool", value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override {
    return scalar("int", std::to_string(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return scalar("int", std::to_string(value));
  }
  bool number_float(number_float_t value, const string_t&) override {
    return scalar("float", fmt::format("{}", value));
  }
  bool string(string_t& value) override { return scalar("string", value); }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return enter(false); }
  bool start_array(std::size_t) override { return enter(true); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t read, const std::string&, const json::exception& error) override {
    fail_json_syntax(text_, read, error.what());
  }

 private:
  enum class Inside : std::uint8_t { object, list, tiles, members, items };

  struct Open {
    xml_node node;
    Inside inside;
    // For the members of a list.
    const char* tag = "";
  };

  std::size_t offset() const { return reached_ - text_.data() - 1; }

  [[noreturn]] void fail(std::string_view cause) const {
    io::fail("{}: {}", line_and_column(text_, offset()), cause);
  }

  xml_node add_placed(xml_node parent, const char* tag) {
    values_.spend(2);
    const xml_node node = add(parent, *tag == 0 ? other_tag : tag);
    set(node, json_offset_key, std::to_string(offset()).c_str());
    return node;
  }

  // Null unless the value that starts here is part of some properties.
  xml_node add_property(const char* type) {
    const Open& open = open_.back();
    const bool first = open.inside == Inside::object && holds_properties(key_);
    if (!first && open.inside != Inside::members && open.inside != Inside::items) return {};
    const char* tag = open.inside == Inside::items ? "item" : "property";
    const xml_node node = add_placed(open.node, first ? key_.c_str() : tag);
    values_.spend(2);
    set(node, "type", type);
    if (open.inside == Inside::members) set(node, "name", key_.c_str());
    return node;
  }

  bool scalar(const char* type, const std::string& value) {
    const Open& open = open_.back();
    if (open.inside == Inside::tiles) {
      (tiles_ += value) += ',';
    } else if (const xml_node property = add_property(type)) {
      set(property, "value", value.c_str());
    } else if (open.inside == Inside::list) {
      if (std::string_view(open.tag) != other_tag)
        fail(fmt::format("each {} must be an object", open.tag));
    } else if (key_ == "data") {
      check(add_placed(open.node, "data").text().set(value.c_str()));
    } else if (member_tag(key_) != nullptr) {
      fail(fmt::format("{} must be a list", key_));
    } else {
      values_.spend(1);
      set(open.node, key_.c_str(), value.c_str());
    }
    return true;
  }

  bool enter(bool array) {
    const Open open = open_.back();
    if (open_.size() > max_json_depth) {
      fail(fmt::format("JSON nested deeper than the limit of {}", max_json_depth));
    }
    if (open.inside == Inside::tiles) fail("data must be one flat list of tile numbers");
    if (const xml_node property = add_property(array ? "list" : "class")) {
      open_.push_back(array ? Open{property, Inside::items}
                            : Open{add(property, "properties"), Inside::members});
    } else if (open.inside == Inside::list) {
      open_.push_back(
          {add_placed(open.node, open.tag), array ? Inside::list : Inside::object, other_tag});
    } else if (!array) {
      if (key_ != "tiles" && member_tag(key_) != nullptr) fail(key_ + " must be a list");
      open_.push_back({add_placed(open.node, key_.c_str()), Inside::object});
    } else if (const char* tag = member_tag(key_)) {
      open_.push_back({open.node, Inside::list, tag});
    } else {
      const bool points = key_ == "polygon" || key_ == "polyline";
      open_.push_back({add_placed(open.node, key_.c_str()),
                       key_ == "data" ? Inside::tiles : Inside::list,
                       points                ? "point"
                       : key_ == "animation" ? "frame"
                                             : other_tag});
    }
    return true;
  }

  bool leave() {
    Open open = open_.back();
    open_.pop_back();
    if (open.inside == Inside::tiles)
      check(open.node.text().set(std::exchange(tiles_, {}).c_str()));
    if (open.inside == Inside::object) reshape(open.node);
    if (open_.size() == 1) check(open.node.set_name(root_tag(open.node).c_str()));
    return true;
  }

  std::string_view text_;
  const char* reached_ = nullptr;
  Budget& values_;
  std::vector<Open> open_;
  std::string key_;
  // The list of tile numbers that is being read, as CSV. It may be far longer than any other.
  std::string tiles_;
};

}  // namespace

void read_json_tree(std::string_view text, pugi::xml_document& tree, Budget& values) {
  TreeBuilder(text, tree, values).read();
}

}  // namespace surefoot::loaders
