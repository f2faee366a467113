// A Tiled file as an XML tree. JSON files are converted to the same tree.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include <surefoot/math.hpp>

#include "input/io.hpp"

namespace surefoot::loaders {

class Document;

// An XML element. A missing element converts to false, and has no attributes or children.
class Element {
 public:
  Element(const Document& document, pugi::xml_node node) : document_(&document), node_(node) {}

  explicit operator bool() const { return !node_.empty(); }
  const Document& document() const { return *document_; }
  std::string_view tag() const { return node_.name(); }
  Element child(const char* tag) const { return {*document_, node_.child(tag)}; }
  // All of them if `tag` is empty.
  std::vector<Element> children(std::string_view tag = {}) const;
  // The characters between its tags.
  std::string content() const;

  // Whether the attribute is set. Fails if JSON has an array or object there.
  bool has(const char* key) const;
  std::string_view text(const char* key, const char* otherwise = "") const;
  double number(const char* key, double otherwise = 0) const;
  Vec2 pair(const char* x_key, const char* y_key, Vec2 otherwise = {}) const;
  // The attribute is required unless `otherwise` is given.
  std::int64_t integer(const char* key, std::int64_t least, std::int64_t most,
                       std::optional<std::int64_t> otherwise = {}) const;
  // An id, a tile or a count: 0 if absent.
  std::uint32_t count(const char* key) const;
  bool flag(const char* key, bool otherwise = false) const;
  // As 0xAARRGGBB.
  std::optional<std::uint32_t> color(const char* key) const;
  // The attribute's index in `words`, or 0 if it is absent.
  std::size_t choice(const char* key, std::initializer_list<std::string_view> words) const;

  // Throws, with this element's line and column before the cause.
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    io::fail("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
  }

  // Runs `work`, and adds this element's line and column to its errors.
  template <class Work>
  decltype(auto) with_location(Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      fail("{}", error.what());
    }
  }

 private:
  std::string place() const;

  const Document* document_;
  pugi::xml_node node_;
};

class Document {
 public:
  // `kind` is what it must hold: "map", "tileset" or "template".
  Document(std::filesystem::path file, std::string text, std::string_view kind, Budget& values);

  Element root() const { return {*this, tree_.document_element()}; }
  const std::filesystem::path& file() const { return file_; }
  const std::string& text() const { return text_; }
  bool is_json() const { return is_json_; }
  // The path of an image or other file that the document names but the loader never opens.
  std::filesystem::path resolve_path(std::string_view reference) const;

 private:
  std::filesystem::path file_;
  std::string text_;
  bool is_json_;
  pugi::xml_document tree_;
};

// The attribute in which a tag made from JSON keeps its offset in the text.
inline constexpr const char* json_offset_key = "@";

// Builds the tree from JSON. Whatever is under "properties" or the like is kept as one property,
// with objects as classes and arrays as lists.
void read_json_tree(std::string_view text, pugi::xml_document& tree, Budget& values);

// "#RRGGBB" or "#AARRGGBB", with or without the "#".
std::optional<std::uint32_t> parse_color(std::string_view text);
// "true", "false", "1" or "0", in any letter case.
std::optional<bool> parse_flag(std::string_view text);

}  // namespace surefoot::loaders
