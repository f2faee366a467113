// Reading and writing whole files, and standard output. Every failure is an `InputError`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace surefoot::app {

/// A file as it is.
std::string read_bytes(const std::filesystem::path& file, std::size_t max_megabytes);

/// A text file as UTF-8 without a byte-order mark. It may be saved in any way that a level may.
std::string read_text(const std::filesystem::path& file, std::size_t max_megabytes);

/// Replaces a file in one step, so that a failure leaves the old one as it was.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Fails now if `write_file` plainly would, to spare the user a long wait for nothing.
void check_writable(const std::filesystem::path& file);

/// Makes a folder and those above it, unless they are there.
void make_folder(const std::filesystem::path& folder);

/// Writes to standard output.
void print(std::string_view text);

/// Makes sure that all that was printed has arrived.
void finish_printing();

}  // namespace surefoot::app
