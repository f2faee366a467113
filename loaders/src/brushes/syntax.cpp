#include "brushes/syntax.hpp"

#include <algorithm>
#include <cmath>

#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders::brushes {
namespace {

// Removes blanks and comments from the start of `text`. QuArK starts its comments with ";".
void skip_blanks(std::string_view& text) {
  while (!text.empty()) {
    if (text.starts_with("//") || text.starts_with(';')) {
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    } else if (is_blank(text.front())) {
      text.remove_prefix(1);
    } else {
      return;
    }
  }
}

// Where the quoted text at the start of `text` has its closing quote, or `npos`. A quote after a
// backslash is part of the text, unless it ends the line or the entity, as a Windows path's does.
std::size_t closing_quote(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '"') return i;
    if (text[i] != '\\' || i + 1 == text.size()) continue;
    if (text[i + 1] == '"') {
      const std::size_t next = text.find_first_not_of(" \t", i + 2);
      if (next == std::string_view::npos || text[next] == '\n' || text[next] == '\r' ||
          text[next] == '}') {
        return i + 1;
      }
    }
    ++i;
  }
  return std::string_view::npos;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  std::vector<Entity> entities() {
    std::vector<Entity> entities;
    if (next_word() == "Version") fail_here("maps of Doom 3 and later are not read");
    for (skip_blanks(rest_); !rest_.empty(); skip_blanks(rest_)) {
      spend(entities_, 1);
      entities.push_back(entity());
    }
    return entities;
  }

 private:
  // Counts only the text since the last call, so that all calls together read the file once.
  std::size_t line() {
    for (; counted_ < text_.size() - rest_.size(); ++counted_) {
      // A line ends with LF, CR or CRLF.
      const bool follows_cr = counted_ > 0 && text_[counted_ - 1] == '\r';
      if (text_[counted_] == '\r' || (text_[counted_] == '\n' && !follows_cr)) ++line_;
    }
    return line_;
  }

  [[noreturn]] void fail_here(std::string_view cause) { fail("line {}: {}", line(), cause); }

  [[noreturn]] void expected(std::string_view what) {
    const std::string_view word = next_word();
    fail_here(word.empty()
                  ? fmt::format("expected {}, but the file ends; it may be cut short", what)
                  : fmt::format("expected {}, found {}", what, in_quotes(word)));
  }

  void spend(Budget& budget, std::size_t amount) {
    try {
      budget.spend(amount);
    } catch (const InputError& error) {
      fail_here(error.what());
    }
  }

  std::string_view next_word() {
    skip_blanks(rest_);
    std::string_view ahead = rest_;
    return take_word(ahead);
  }

  bool is_next(char mark) {
    skip_blanks(rest_);
    return rest_.starts_with(mark);
  }

  bool take(char mark) {
    if (!is_next(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void require(char mark) {
    if (!take(mark)) expected(in_quotes({&mark, 1}));
  }

  // A number runs up to a blank, a bracket or a comment.
  std::string_view next_number_text() {
    skip_blanks(rest_);
    return rest_.substr(0, rest_.find_first_of(" \t\r\n\v\f()[]{}/;"));
  }

  double number() {
    const std::string_view word = next_number_text();
    const std::optional<double> value = parse_number(word);
    if (!value) expected("a number");
    rest_.remove_prefix(word.size());
    return *value;
  }

  // Texture coordinates are not used, and editors do write "nan" and "-1.#IND" there.
  void skip_numbers(int count) {
    for (; count > 0; --count) {
      const std::string_view word = next_number_text();
      if (word.empty()) expected("a number of the texture's alignment");
      rest_.remove_prefix(word.size());
    }
  }

  void skip_group(char open, int count, char close) {
    require(open);
    skip_numbers(count);
    require(close);
  }

  Vec3 coordinates() {
    Vec3 point;
    for (int axis = 0; axis < 3; ++axis) {
      point[axis] = number();
      if (std::abs(point[axis]) > max_brush_coordinate) {
        fail_here(fmt::format("the coordinate {} is past the limit of {}", point[axis],
                              max_brush_coordinate));
      }
    }
    return point;
  }

  // The text between the quotes, with its escapes.
  std::string_view quoted() {
    if (!is_next('"')) expected("text in quotes");
    const std::size_t end = closing_quote(rest_);
    if (end == std::string_view::npos) fail_here("a quote is never closed");
    const std::string_view inner = rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
    return inner;
  }

  // Other backslashes stay: they are those of paths, or are for the game to read.
  std::string unescaped() {
    const std::string_view raw = quoted();
    std::string text;
    for (std::size_t i = 0; i < raw.size(); ++i) {
      if (!raw.substr(i).starts_with("\\\"")) text += raw[i];
    }
    return text;
  }

  // A name may start with any mark, such as "{" for a fence in Half-Life.
  std::string_view texture() {
    const std::string_view name = is_next('"') ? quoted() : take_word(rest_);
    if (name.size() > max_name_bytes) {
      fail_here(fmt::format("a texture's name is past the limit of {} bytes", max_name_bytes));
    }
    return name;
  }

  // Reads the numbers after a texture's alignment. Quake 2 and 3 have three, which Daikatana
  // follows with a colour. Hexen 2 has one, which means nothing.
  void read_flags(Face& face) {
    std::array<std::uint32_t, 2> flags = {};
    std::size_t count = 0;
    for (; !is_next('(') && !is_next('}'); ++count) {
      if (!parse_number(next_number_text())) expected("a face or \"}\"");
      const double value = std::clamp(number(), -0x1p32, 0x1p32);
      if (count < 2) flags[count] = static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
    }
    if (count < 3) return;
    face.contents = flags[0];
    face.surface = flags[1];
  }

  // In a `brushDef`, the alignment is a matrix before the texture's name.
  Face face(bool has_matrix) {
    Face face;
    for (Vec3& point : face.points) {
      require('(');
      point = coordinates();
      require(')');
    }
    if (has_matrix) {
      require('(');
      for (int row = 0; row < 2; ++row) skip_group('(', 3, ')');
      require(')');
    }
    face.texture = texture();
    if (!has_matrix) {
      const bool is_valve = is_next('[');
      for (int axis = 0; is_valve && axis < 2; ++axis) skip_group('[', 4, ']');
      skip_numbers(is_valve ? 3 : 5);
    }
    read_flags(face);
    return face;
  }

  Brush brush(std::size_t first_line, bool has_matrix) {
    Brush brush = {first_line, {}};
    while (!take('}')) {
      if (!is_next('(')) expected("a face or \"}\"");
      if (brush.faces.size() == max_faces_of_brush) {
        fail_here(fmt::format("the brush has more faces than the limit of {}", max_faces_of_brush));
      }
      spend(faces_, 1);
      brush.faces.push_back(face(has_matrix));
    }
    return brush;
  }

  std::size_t patch_side() {
    const double count = number();
    if (count < 3 || count > max_patch_side || std::fmod(count, 2) != 1) {
      fail_here(fmt::format("a patch's side must be an odd number from 3 to {}, not {}",
                            max_patch_side, count));
    }
    return static_cast<std::size_t>(count);
  }

  Patch patch(std::size_t first_line) {
    Patch patch = {first_line, texture(), 0, 0, {}};
    require('(');
    patch.rows = patch_side();
    patch.columns = patch_side();
    skip_numbers(3);
    require(')');
    spend(faces_, patch.rows * patch.columns);
    require('(');
    for (std::size_t row = 0; row < patch.rows; ++row) {
      require('(');
      for (std::size_t column = 0; column < patch.columns; ++column) {
        require('(');
        patch.points.push_back(coordinates());
        skip_numbers(2);
        require(')');
      }
      require(')');
    }
    require(')');
    require('}');
    return patch;
  }

  // Reads what follows a "{" within an entity.
  void read_brush_or_patch(Entity& entity) {
    const std::size_t first_line = line();
    spend(brushes_, 1);
    if (is_next('(') || is_next('}')) return entity.brushes.push_back(brush(first_line, false));
    const std::string_view kind = next_word().substr(0, next_word().find('{'));
    if (kind != "brushDef" && kind != "patchDef2") {
      if (kind.find("Def") == std::string_view::npos) expected("a face");
      fail_here(in_quotes(kind) + " is not read; only brushes, brushDef and patchDef2 are");
    }
    rest_.remove_prefix(kind.size());
    require('{');
    if (kind == "brushDef") entity.brushes.push_back(brush(first_line, true));
    if (kind == "patchDef2") entity.patches.push_back(patch(first_line));
    require('}');
  }

  Entity entity() {
    Entity entity;
    if (!take('{')) expected("an entity's \"{\"");
    entity.line = line();
    while (!take('}')) {
      if (take('{')) {
        read_brush_or_patch(entity);
        continue;
      }
      if (!is_next('"')) expected("a key in quotes, a brush or \"}\"");
      spend(properties_, 1);
      std::string key = unescaped();
      // Of repeated keys the first counts, as in TrenchBroom.
      entity.properties.try_emplace(std::move(key), unescaped());
    }
    return entity;
  }

  std::string_view text_, rest_;
  std::size_t counted_ = 0, line_ = 1;
  Budget entities_{max_brush_entities, "entities"};
  Budget properties_{max_brush_properties, "keys of entities"};
  Budget brushes_{max_brushes, "brushes and patches"};
  Budget faces_{max_brush_faces, "faces and control points"};
};

}  // namespace

std::string_view Entity::value(std::string_view key) const {
  const auto found = properties.find(key);
  return found != properties.end() ? std::string_view(found->second) : std::string_view();
}

bool looks_like_brush_map(std::string_view text, std::string_view extension) {
  if (extension == ".map" && text.find("\"classname\" ") != std::string_view::npos) return true;
  const auto take = [&](char mark) {
    skip_blanks(text);
    if (!text.starts_with(mark)) return false;
    text.remove_prefix(1);
    return true;
  };
  skip_blanks(text);
  // Doom 3's maps are recognised so that they can be refused by name.
  if (text.starts_with("Version ")) take_line(text);
  if (!take('{')) return false;
  if (take('{')) return take('(') && (take('-') || (!text.empty() && is_digit(text.front())));
  // JSON has a colon after its first key.
  if (!take('"')) return false;
  text.remove_prefix(std::min(text.find('"'), text.size()));
  const bool key_is_closed = take('"');
  return key_is_closed && take('"');
}

std::vector<Entity> parse_entities(std::string_view text) { return Parser(text).entities(); }

}  // namespace surefoot::loaders::brushes
