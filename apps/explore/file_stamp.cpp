#include "explore/file_stamp.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

namespace surefoot::app::explore {
namespace {

namespace fs = std::filesystem;

std::string stamp_of_one(const fs::path& file) {
  std::error_code ignored;  // A file that is missing has a stamp too.
  return fmt::format("{} {};", fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored).time_since_epoch().count());
}

bool may_refer_to(const fs::path& level, const fs::path& other) {
  if (level == ".ldtk") return other == ".ldtkl";
  if (level == ".gltf") return other == ".bin";
  return other == ".tsx" || other == ".tsj" || other == ".tx" || other == ".tj";
}

}  // namespace

std::string file_stamp(const fs::path& file) {
  if (file.empty()) return "";
  std::string stamp = stamp_of_one(file);
  const fs::path kind = file.extension();
  if (kind != ".gltf" && kind != ".tmx" && kind != ".tmj" && kind != ".json" && kind != ".ldtk")
    return stamp;
  std::vector<fs::path> others;
  std::error_code error;
  // LDtk keeps level files in a folder that is named after the project.
  const fs::path folder = file.parent_path() / (kind == ".ldtk" ? file.stem() : ".");
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (may_refer_to(kind, entry->path().extension())) others.push_back(entry->path());
  }
  std::sort(others.begin(), others.end());
  for (const fs::path& other : others) stamp += stamp_of_one(other);
  return stamp;
}

}  // namespace surefoot::app::explore
