// Finds words in the names that authors give to things.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace surefoot::loaders {

// The runs of ASCII letters, in lower case. A capital after a small letter starts a word too, so
// "oneWay_Wall2" gives "one", "way" and "wall".
std::vector<std::string> words_of(std::string_view name);

// Whether `word`, with or without a plural's "s", is in `list`, whose words are between spaces.
bool is_listed(std::string_view word, std::string_view list);

}  // namespace surefoot::loaders
