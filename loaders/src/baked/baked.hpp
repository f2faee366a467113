// Loads baked levels as `Level2` and `Level3`, and helps to write them.
#pragma once

#include <surefoot/bake_files.hpp>
#include <surefoot/baked.hpp>

#include "input/io.hpp"
#include "input/limits.hpp"
#include "map/rules_version.hpp"

namespace surefoot::loaders {

// 2 or 3 for a baked level, whatever its extension. 0 for any other file, or a missing one.
int baked_dimensions_of(const std::filesystem::path& file);

Level3 read_baked_level(std::string_view bytes, const LevelOptions& options);
Level2 read_baked_map(const std::filesystem::path& file, const MapOptions& options);

// Reads a map that is not baked: a Tiled map or a grid.
Level2 read_source_map(const std::filesystem::path& file, const MapOptions& options,
                       RulesVersion version = RulesVersion::latest);

inline std::span<const std::byte> bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

inline void fail_if_error(const Error& error) {
  if (!error) return;
  if (error.index == Error::no_index) fail("{}", error.message);
  fail("item {}: {}", error.index, error.message);
}

// The core is built without exceptions, so one from `visit` is held until the core has returned.
template <int D, class Visit>
void visit_baked(std::string_view bytes, const Visit& visit) {
  std::exception_ptr failure;
  std::size_t index = 0;
  const Status status = open_baked(bytes_of(bytes), [&](const BakedItem<D>& item) {
    try {
      if (!failure) with_context(fmt::format("item {}", index++), [&] { visit(item); });
    } catch (...) {
      failure = std::current_exception();
    }
  });
  fail_if_error(status.error());
  if (failure) std::rethrow_exception(failure);
}

template <int D>
std::vector<std::byte> baked_bytes(const std::vector<BakedItem<D>>& items) {
  std::vector<std::byte> bytes;
  const Status status = bake(items, [&](std::span<const std::byte> all) {
    try {
      bytes.assign(all.begin(), all.end());
    } catch (const std::bad_alloc&) {
      bytes.clear();
    }
  });
  fail_if_error(status.error());
  if (bytes.empty()) throw std::bad_alloc();
  if (bytes.size() > max_file_bytes) {
    fail("baked, it would be larger than the limit of {} MiB", max_file_bytes >> 20);
  }
  return bytes;
}

}  // namespace surefoot::loaders
