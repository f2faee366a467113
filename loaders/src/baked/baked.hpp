// Reads baked levels into what the other readers give.
#pragma once

#include <surefoot/bake_files.hpp>
#include <surefoot/baked.hpp>

#include "input/limits.hpp"
#include "input/refusal.hpp"

namespace surefoot::loaders {

// 2 or 3 for a baked level, whatever its name; 0 for any other file, or none.
int baked_dimensions_of(const std::filesystem::path& file);

Level3 read_baked_level(std::string_view bytes, const LevelOptions& options);
Level2 read_baked_map(const std::filesystem::path& file, const MapOptions& options);

// A Tiled map or a grid.
Level2 read_source_map(const std::filesystem::path& file, const MapOptions& options);

inline std::span<const std::byte> bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

inline void refuse_baked(const Error& error) {
  if (!error) return;
  if (error.index == Error::no_index) refuse("{}", error.message);
  refuse("item {}: {}", error.index, error.message);
}

// No exception may pass through the core, so a visit's is kept until the core has returned.
template <int D, class Visit>
void visit_baked(std::string_view bytes, const Visit& visit) {
  std::exception_ptr failure;
  std::size_t index = 0;
  const Status status = open_baked(bytes_of(bytes), [&](const BakedItem<D>& item) {
    try {
      if (!failure) within(fmt::format("item {}", index++), [&] { visit(item); });
    } catch (...) {
      failure = std::current_exception();
    }
  });
  refuse_baked(status.error());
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
  refuse_baked(status.error());
  if (bytes.empty()) throw std::bad_alloc();
  if (bytes.size() > max_file_bytes) {
    refuse("baked, it would be larger than the limit of {} MiB", max_file_bytes >> 20);
  }
  return bytes;
}

}  // namespace surefoot::loaders
