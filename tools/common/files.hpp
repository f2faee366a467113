// Reading and writing whole files, and standard output. Every failure is an `InputError`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace surefoot::app {

/// A file's raw bytes.
std::string read_bytes(const std::filesystem::path& file, std::size_t max_megabytes);

/// A text file as UTF-8 without a byte-order mark. It may be saved in any way that a level may.
std::string read_text(const std::filesystem::path& file, std::size_t max_megabytes);

/// Replaces a file in one step, so that a failure leaves the old one as it was.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws now if the file cannot be written, rather than after a long computation.
void check_writable(const std::filesystem::path& file);

/// Creates a folder and its parents, unless they exist.
void make_folder(const std::filesystem::path& folder);

/// Writes to standard output.
void print(std::string_view text);

/// Flushes standard output, and throws if any write failed.
void finish_printing();

}  // namespace surefoot::app
