// Tells the formats of maps apart.
#include <surefoot/level2.hpp>

#include "grid/grid.hpp"
#include "input/file.hpp"
#include "input/refusal.hpp"
#include "input/text.hpp"

namespace surefoot {

Loaded<Level2> load_map(const std::filesystem::path& file, const MapOptions& options) {
  using namespace loaders;
  return guarded<Level2>(file, [&] {
    Level2 level = read_grid(decode_text(read_file(file)), options);
    for (std::string& warning : level.warnings) warning = error_in(file, warning).message;
    return level;
  });
}

}  // namespace surefoot
