#include "tiled/document.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

// The limit on any position, size or factor, so that products of a few stay finite.
constexpr double max_number = 1e9;

// An upper bound on the tags, attributes and runs of text that parsing would allocate.
std::size_t count_xml_values(std::string_view text) {
  std::size_t count = 0;
  char last = 0;
  for (const char c : text) {
    if (is_blank(c)) continue;
    count += c == '<' || c == '=' || last == '>' ? 1 : 0;
    last = c;
  }
  return count;
}

void read_xml_tree(std::string_view text, pugi::xml_document& tree, Budget& values) {
  values.spend(count_xml_values(text));
  const pugi::xml_parse_result result =
      tree.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
                       pugi::encoding_utf8);
  if (result) return;
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  const auto offset = static_cast<std::size_t>(result.offset);
  const bool at_end = text.find('>', offset + 1) == std::string_view::npos;
  fail("{}: not valid XML: {}{}", line_and_column(text, offset), lower_case(result.description()),
       at_end ? "; the file may be cut short" : "");
}

}  // namespace

std::optional<std::uint32_t> parse_color(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return {};
  std::uint32_t color = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), color, 16).ptr != &text.back() + 1) {
    return {};
  }
  return text.size() == 6 ? color | 0xff000000 : color;
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "1" || word == "true") return true;
  if (word == "0" || word == "false") return false;
  return {};
}

Document::Document(std::filesystem::path file, std::string text, std::string_view kind,
                   Budget& values)
    : file_(std::move(file)), text_(std::move(text)), is_json_(!trimmed(text_).starts_with('<')) {
  (is_json_ ? read_json_tree : read_xml_tree)(text_, tree_, values);
  const std::string_view tag = root().tag();
  if (tag == kind) return;
  if (tag == "map" || tag == "tileset" || tag == "template" || tag == "world") {
    fail("this is a Tiled {}, not a {}", tag, kind);
  }
  if (is_json_ && root().has("type")) {
    fail("this JSON is not a Tiled {}: its type is {}", kind, in_quotes(root().text("type")));
  }
  if (is_json_) fail("this JSON is not a Tiled {}", kind);
  root().fail("not a Tiled {}: its first tag is {}", kind, in_quotes(tag));
}

std::filesystem::path Document::resolve_path(std::string_view reference) const {
  check_file_name(reference);
  std::u8string name(reference.begin(), reference.end());
  std::replace(name.begin(), name.end(), u8'\\', u8'/');
  // A game may open this path, so it must not lead to a network share.
  if (name.starts_with(u8"//")) name.erase(0, name.find_first_not_of(u8'/'));
  return (file_.parent_path() / name).lexically_normal();
}

std::vector<Element> Element::children(std::string_view tag) const {
  std::vector<Element> found;
  for (const pugi::xml_node node : node_.children()) {
    if (node.type() == pugi::node_element && (tag.empty() || tag == node.name())) {
      found.emplace_back(*document_, node);
    }
  }
  return found;
}

std::string Element::content() const {
  std::string text;
  for (const pugi::xml_node node : node_.children()) text += node.value();
  return text;
}

bool Element::has(const char* key) const {
  if (!text(key).empty()) return true;
  if (document_->is_json() && child(key)) child(key).fail("{} must be a single value", key);
  return false;
}

std::string_view Element::text(const char* key, const char* otherwise) const {
  return node_.attribute(key).as_string(otherwise);
}

double Element::number(const char* key, double otherwise) const {
  if (!has(key)) return otherwise;
  const std::optional<double> value = parse_number(text(key));
  if (!value) fail("{} must be a number, not {}", key, in_quotes(text(key)));
  if (std::abs(*value) > max_number)
    fail("{} is {}, past the limit of {}", key, *value, max_number);
  return *value;
}

Vec2 Element::pair(const char* x_key, const char* y_key, Vec2 otherwise) const {
  return {number(x_key, otherwise.x), number(y_key, otherwise.y)};
}

std::int64_t Element::integer(const char* key, std::int64_t least, std::int64_t most,
                              std::optional<std::int64_t> otherwise) const {
  if (!has(key) && otherwise) return *otherwise;
  if (!has(key)) fail("the {} has no {}", tag(), key);
  const std::optional<double> value = parse_number(text(key));
  if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
      *value > static_cast<double>(most)) {
    fail("{} must be a whole number from {} to {}, not {}", key, least, most, in_quotes(text(key)));
  }
  return static_cast<std::int64_t>(*value);
}

std::uint32_t Element::count(const char* key) const {
  return static_cast<std::uint32_t>(integer(key, 0, 0xffffffff, 0));
}

bool Element::flag(const char* key, bool otherwise) const {
  if (!has(key)) return otherwise;
  const std::optional<bool> value = parse_flag(text(key));
  if (!value) fail("{} must be 1, 0, true or false, not {}", key, in_quotes(text(key)));
  return *value;
}

// Tiled ignores a colour that it cannot read.
std::optional<std::uint32_t> Element::color(const char* key) const {
  return parse_color(text(key));
}

std::size_t Element::choice(const char* key, std::initializer_list<std::string_view> words) const {
  if (!has(key)) return 0;
  const auto found = std::find(words.begin(), words.end(), lower_case(trimmed(text(key))));
  if (found == words.end()) {
    fail("{} must be one of {}, not {}", key, fmt::join(words, ", "), in_quotes(text(key)));
  }
  return found - words.begin();
}

std::string Element::place() const {
  if (!document_->is_json()) {
    return line_and_column(document_->text(),
                           std::max<std::ptrdiff_t>(node_.offset_debug() - 1, 0));
  }
  pugi::xml_node placed = node_;
  while (!placed.empty() && placed.attribute(json_offset_key).empty()) placed = placed.parent();
  return line_and_column(document_->text(), placed.attribute(json_offset_key).as_uint());
}

}  // namespace surefoot::loaders
