/// The envelope of stored snapshots, for a game's own saved files: a header with magic letters, a
/// version and the size, and a checksum at the end. It detects damage, but not deliberate edits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <surefoot/result.hpp>

namespace surefoot {

/// A kind of file.
struct FileFormat {
  /// The eight bytes that such a file starts with.
  std::string_view magic;
  /// The version that is written. All from 1 up to it are read.
  std::uint32_t version = 1;
};

/// What `unwrap_file` found.
struct FileContents {
  /// Within the file's bytes.
  std::span<const std::byte> bytes;
  /// The version that the file was written with.
  std::uint32_t version = 1;
};

/// Returns the file's size, and writes the file if it fits. `file` must not overlap `contents`.
Result<std::size_t> wrap_file(const FileFormat& format, std::span<const std::byte> contents,
                              std::span<std::byte> file);

/// Fails with `bad_data` for a damaged file or one of another kind, and with `unsupported` for a
/// later version.
Result<FileContents> unwrap_file(const FileFormat& format, std::span<const std::byte> file);

}  // namespace surefoot
