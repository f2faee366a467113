// A Tiled file as a tree in the form of its XML, whichever way it was saved.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include <surefoot/math.hpp>

#include "input/refusal.hpp"

namespace surefoot::loaders {

class Document;

// A tag. One that is absent is false, and has no attributes and no children.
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

  // Refuses a JSON list or object in place of one value.
  bool has(const char* key) const;
  std::string_view text(const char* key, const char* otherwise = "") const;
  double number(const char* key, double otherwise = 0) const;
  Vec2 pair(const char* x_key, const char* y_key, Vec2 otherwise = {}) const;
  // Without `otherwise` it must be there.
  std::int64_t whole(const char* key, std::int64_t least, std::int64_t most,
                     std::optional<std::int64_t> otherwise = {}) const;
  // An id, a tile or a count: 0 if absent.
  std::uint32_t count(const char* key) const;
  bool flag(const char* key, bool otherwise = false) const;
  // As 0xAARRGGBB.
  std::optional<std::uint32_t> color(const char* key) const;
  // Which of the words it is; the first if absent.
  std::size_t choice(const char* key, std::initializer_list<std::string_view> words) const;

  // Refuses, with the line and column before the cause.
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    refuse("{}: {}", place(), fmt::format(format, std::forward<Args>(args)...));
  }

  // Runs `work`, whose refusals name no place yet.
  template <class Work>
  decltype(auto) blame(Work work) const {
    try {
      return work();
    } catch (const Refusal& refusal) {
      fail("{}", refusal.what());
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
  Document(std::filesystem::path file, std::string text, std::string_view kind, Allowance& values);

  Element root() const { return {*this, tree_.document_element()}; }
  const std::filesystem::path& file() const { return file_; }
  const std::string& text() const { return text_; }
  bool is_json() const { return is_json_; }
  // A picture or other file that it names, which is never opened.
  std::filesystem::path beside(std::string_view reference) const;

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
void read_json_tree(std::string_view text, pugi::xml_document& tree, Allowance& values);

// "#RRGGBB" or "#AARRGGBB", with or without the "#".
std::optional<std::uint32_t> parse_color(std::string_view text);
// "true", "false", "1" or "0", in any letter case.
std::optional<bool> parse_flag(std::string_view text);

}  // namespace surefoot::loaders
