// Reads the programs' own JSON files: scenarios and reports.
#pragma once

#include <filesystem>

#include "common/files.hpp"
#include "io/json.hpp"

namespace surefoot::app {

using io::JsonValue;

/// A parsed file. Every failure is an `InputError` with the file, place and cause.
class JsonFile : public io::JsonDocument {
 public:
  static constexpr std::size_t max_megabytes = 256;

  explicit JsonFile(const std::filesystem::path& file)
      : JsonDocument(read_text(file, max_megabytes),
                     {.max_depth = 32, .max_values = 16'000'000, .unique_keys = true},
                     file.string()) {}
};

}  // namespace surefoot::app
