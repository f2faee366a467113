// Splits OBJ text into statements.
#pragma once

#include <string>
#include <string_view>

#include "input/io.hpp"

namespace surefoot::loaders {

// Steps through the statements, skipping comments and joining lines that end in a backslash.
class Statements {
 public:
  explicit Statements(std::string_view text) : rest_(text) {}

  // False at the end of the text.
  bool next();

  // In lower case.
  std::string_view keyword() const { return keyword_; }
  std::string_view arguments() const { return arguments_; }
  // Where the statement starts, from 1.
  std::size_t line() const { return first_line_; }
  // True if the text stops in this statement with no line break, as a file cut short does.
  bool unterminated() const { return unterminated_; }

 private:
  std::string_view next_line();

  std::string_view rest_;
  std::string joined_;
  std::string keyword_;
  std::string_view arguments_;
  std::size_t first_line_ = 0;
  std::size_t lines_read_ = 0;
  bool unterminated_ = false;
};

// Calls `read` on each statement, and adds the line number to its errors.
template <class Read>
void for_each_statement(std::string_view text, Read read) {
  Statements statement(text);
  try {
    while (statement.next()) read(statement);
  } catch (const InputError& error) {
    fail("line {}: {}{}", statement.line(), error.what(),
         statement.unterminated() ? " (the file ends here, and may be cut short)" : "");
  }
}

// Whether the OBJ format has such a statement.
bool is_obj_keyword(std::string_view keyword);

}  // namespace surefoot::loaders
