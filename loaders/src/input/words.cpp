#include "input/words.hpp"

#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

// Each word is looked up in several lists, for every use of the name, so huge names would be slow.
constexpr std::size_t max_bytes_read = 128;

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : name.substr(0, max_bytes_read)) {
    if (is_letter(c)) {
      if (!is_letter(previous) || (previous >= 'a' && c < 'a')) words.emplace_back();
      words.back() += c < 'a' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    previous = c;
  }
  return words;
}

bool is_listed(std::string_view word, std::string_view list) {
  const std::string_view singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
  for (std::string_view entry = take_word(list); !entry.empty(); entry = take_word(list)) {
    if (entry == word || entry == singular) return true;
  }
  return false;
}

}  // namespace surefoot::loaders
