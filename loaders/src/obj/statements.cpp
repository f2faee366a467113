#include "obj/statements.hpp"

#include <algorithm>

#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

// A '#' within a word is part of it, and 3ds Max names its materials "Material #25".
std::string_view without_comment(std::string_view line) {
  std::size_t at = line.find('#');
  if (at == std::string_view::npos) return line;
  std::string_view rest = line;
  const std::string keyword = lower_case(take_word(rest));
  if (keyword != "o" && keyword != "g" && keyword != "usemtl") return line.substr(0, at);
  for (; at != std::string_view::npos; at = line.find('#', at + 1)) {
    if (is_blank(line[at - 1]) && (at + 1 == line.size() || !is_digit(line[at + 1]))) break;
  }
  return line.substr(0, at);
}

// A folder's name may end in a backslash, which must not swallow the next line.
bool continues(std::string_view line) {
  return line.ends_with('\\') && !(line.starts_with("mtllib") && !line.ends_with(" \\"));
}

}  // namespace

std::string_view Statements::next_line() {
  const std::size_t left = rest_.size();
  std::string_view line = take_line(rest_);
  unterminated_ = line.size() == left;
  ++lines_read_;
  // Concatenated files keep their byte-order marks.
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return trimmed(without_comment(line));
}

bool Statements::next() {
  while (!rest_.empty()) {
    arguments_ = next_line();
    first_line_ = lines_read_;
    if (continues(arguments_)) {
      joined_ = arguments_;
      while (joined_.ends_with('\\') && !rest_.empty()) {
        joined_.back() = ' ';
        joined_ += next_line();
      }
      arguments_ = joined_;
    }
    keyword_ = lower_case(take_word(arguments_));
    arguments_ = trimmed(arguments_);
    if (!keyword_.empty()) return true;
  }
  return false;
}

bool is_obj_keyword(std::string_view keyword) {
  static constexpr std::string_view keywords[] = {
      "v",      "vt",     "vn",    "f",     "s",          "o",        "g",        "usemtl",
      "mtllib", "vp",     "l",     "p",     "fo",         "mg",       "cstype",   "deg",
      "bmat",   "step",   "curv",  "curv2", "surf",       "parm",     "trim",     "hole",
      "scrv",   "sp",     "end",   "con",   "bevel",      "c_interp", "d_interp", "lod",
      "maplib", "usemap", "ctech", "stech", "shadow_obj", "trace_obj"};
  return std::find(std::begin(keywords), std::end(keywords), keyword) != std::end(keywords);
}

}  // namespace surefoot::loaders
