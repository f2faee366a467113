// Stored snapshots and baked levels as bytes, and ways to forge them.
#pragma once

#include <cstring>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

#include <surefoot/baked.hpp>
#include <surefoot/world.hpp>

namespace surefoot::test {

using Bytes = std::vector<std::byte>;

template <int D>
Bytes stored(const World<D>& world) {
  Bytes bytes(world.store({}));
  world.store(bytes);
  return bytes;
}

// The checksum that the core computes for these bytes, as a baked level or as a snapshot.
std::uint64_t checksum_of(std::span<const std::byte> bytes, bool is_baked = false);

// Recomputes the size and the checksum, so that a forgery reaches the other checks.
Bytes resealed(Bytes bytes);

template <class T>
Bytes forged(Bytes bytes, std::size_t offset, T value) {
  std::memcpy(&bytes.at(offset), &value, sizeof value);
  return resealed(std::move(bytes));
}

inline Bytes bytes_of_file(const std::filesystem::path& path) {
  Bytes bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

inline void write_bytes(const std::filesystem::path& path, const Bytes& bytes) {
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()),
             static_cast<std::streamsize>(bytes.size()));
}

}  // namespace surefoot::test
