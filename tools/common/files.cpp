#include "common/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "io/encoding.hpp"

namespace surefoot::app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& file, std::string_view action, std::error_code cause) {
  throw InputError(fmt::format("{}: cannot {}: {}", file.string(), action, cause.message()));
}

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code write_in_place(const fs::path& file, std::string_view bytes) {
  errno = 0;
  std::ofstream stream(file, std::ios::binary);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  stream.close();
  return stream ? std::error_code() : last_error();
}

// Renaming over a device or a pipe would replace it.
bool is_stream(const fs::path& file) {
  std::error_code ignored;
  return fs::is_other(file, ignored);
}

// A symbolic link's target, so that replacing the file keeps the link.
fs::path link_target(const fs::path& file) {
  std::error_code error;
  const fs::path target = fs::canonical(file, error);
  return error ? file : target;
}

fs::path draft_beside(const fs::path& file) {
  return file.parent_path() / fmt::format(".surefoot-{:08x}.tmp", std::random_device()());
}

}  // namespace

std::string read_bytes(const fs::path& file, std::size_t max_megabytes) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail(file, "read it", last_error());
  const auto check_size = [&](std::uintmax_t size) {
    if (size <= max_megabytes << 20) return;
    throw InputError(
        fmt::format("{}: it is over the limit of {} MiB", file.string(), max_megabytes));
  };
  std::string bytes;
  std::error_code unsized;  // A pipe tells its size only by ending.
  if (const std::uintmax_t size = fs::file_size(file, unsized); !unsized) {
    check_size(size);
    bytes.reserve(static_cast<std::size_t>(size));
  }
  std::array<char, 1 << 16> chunk = {};
  while (stream) {
    stream.read(chunk.data(), chunk.size());
    if (stream.bad()) fail(file, "read it", last_error());
    check_size(bytes.size() + static_cast<std::size_t>(stream.gcount()));
    bytes.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
  }
  return bytes;
}

std::string read_text(const fs::path& file, std::size_t max_megabytes) {
  std::string bytes = read_bytes(file, max_megabytes);
  return io::with_context(file.string(), [&] { return io::decode_text(std::move(bytes)); });
}

void write_file(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  if (is_stream(file)) {
    error = write_in_place(file, bytes);
  } else {
    const fs::path target = link_target(file);
    const fs::path draft = draft_beside(target);
    error = write_in_place(draft, bytes);
    if (!error) fs::rename(draft, target, error);
    std::error_code ignored;
    if (error) fs::remove(draft, ignored);
  }
  if (error) fail(file, "write it", error);
}

void check_writable(const fs::path& file) {
  if (is_stream(file)) return;
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) {
    fail(file, "write it", std::make_error_code(std::errc::is_a_directory));
  }
  const fs::path draft = draft_beside(link_target(file));
  const std::error_code error = write_in_place(draft, {});
  fs::remove(draft, ignored);
  if (error) fail(file, "write it", error);
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail(folder, "make this folder", error);
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail("standard output", "write to it", last_error());
  }
}

void finish_printing() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    fail("standard output", "write to it", last_error());
  }
}

}  // namespace surefoot::app
