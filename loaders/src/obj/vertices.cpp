#include "obj/vertices.hpp"

#include <algorithm>
#include <charconv>

#include "input/io.hpp"
#include "mesh/level_builder.hpp"
#include "obj/statements.hpp"

namespace surefoot::loaders {
namespace {

// Three coordinates, then a weight, a colour or both.
constexpr std::size_t max_vertex_numbers = 8;

// Exporters that follow the locale write decimal commas. Whitespace separates the numbers, so a
// comma is unambiguous unless the file also has decimal points. Then it may group thousands, and is
// an error.
class NumberReader {
 public:
  double read(std::string_view word) {
    std::string_view digits = word;
    if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
    points_ = points_ || digits.find('.') != std::string_view::npos;
    if (const std::size_t comma = digits.find(','); comma != std::string_view::npos) {
      if (comma + 1 == digits.size() || comma != digits.rfind(',')) {
        fail("{} is not a number; separate numbers with spaces, not commas", in_quotes(word));
      }
      commas_ = true;
      copy_ = digits;
      copy_[comma] = '.';
      digits = copy_;
    }
    if (points_ && commas_) {
      fail("{}: the file's numbers have both commas and points; use points only", in_quotes(word));
    }
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (end != digits.data() + digits.size()) fail("{} is not a number", in_quotes(word));
    if (error != std::errc()) fail("{} is out of the range of numbers", in_quotes(word));
    return value;
  }

 private:
  bool points_ = false;
  bool commas_ = false;
  std::string copy_;
};

Vec3 read_point(std::string_view words, NumberReader& numbers) {
  Vec3 point;
  std::size_t count = 0;
  for (; !words.empty(); ++count) {
    const double value = numbers.read(take_word(words));
    if (count < 3) point[static_cast<int>(count)] = value;
  }
  if (count < 3) fail("a vertex needs three coordinates, and this has {}", count);
  if (count > max_vertex_numbers) fail("{} numbers are too many for a vertex", count);
  return point;
}

// Unknown keywords made of letters are exporters' extensions, and are ignored. Anything else is
// corruption, and skipping a corrupt vertex would shift every later index.
void check_keyword(std::string_view keyword) {
  if (keyword == "surf") fail("free-form surfaces are not read; export them as polygons");
  if (keyword == "call") fail("\"call\" is not followed; export the level as one file");
  if (is_obj_keyword(keyword)) return;
  if (!std::all_of(keyword.begin(), keyword.end(),
                   [](char c) { return is_letter(c) || c == '_'; })) {
    fail("{} is not an OBJ statement", in_quotes(keyword));
  }
}

}  // namespace

std::vector<Vec3> read_obj_vertices(std::string_view text, const Affine& transform) {
  std::vector<Vec3> vertices;
  NumberReader numbers;
  for_each_statement(text, [&](const Statements& statement) {
    if (statement.keyword() != "v") return check_keyword(statement.keyword());
    const Vec3 point = checked_point(read_point(statement.arguments(), numbers));
    vertices.push_back(checked_point(transform.point(point)));
  });
  return vertices;
}

}  // namespace surefoot::loaders
