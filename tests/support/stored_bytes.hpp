// Stored snapshots and baked levels as bytes, and ways to forge them.
#pragma once

#include <cstring>
#include <filesystem>
#include <fstream>
#include <vector>

#include <surefoot/baked.hpp>
#include <surefoot/world.hpp>

#include "baked/folded_checksum.hpp"
#include "base/checksum.hpp"

namespace surefoot::test {

using Bytes = std::vector<std::byte>;

template <int D>
Bytes stored(const World<D>& world) {
  Bytes bytes(world.store({}));
  world.store(bytes);
  return bytes;
}

// Makes the size and the checksum right again, so that a forgery reaches the other checks.
inline Bytes resealed(Bytes bytes) {
  const std::uint64_t size = bytes.size();
  std::memcpy(&bytes.at(12), &size, 8);
  const auto summed = std::span(bytes).first(bytes.size() - 8);
  const std::uint64_t sum =
      baked_dimensions(bytes) != 0 ? detail::folded_checksum(summed) : detail::checksum(summed);
  std::memcpy(&bytes.at(bytes.size() - 8), &sum, 8);
  return bytes;
}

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
