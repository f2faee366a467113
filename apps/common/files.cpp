#include "common/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <system_error>

#include <fmt/core.h>

#include "common/errors.hpp"

namespace surefoot::app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& file, std::string_view action, std::error_code cause) {
  throw InputError(fmt::format("{}: cannot {}: {}", file.string(), action, cause.message()));
}

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<char32_t, 4> leads = {0x00, 0xc0, 0xe0, 0xf0};
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(leads[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string from_utf16(std::string_view bytes, bool big_endian, const fs::path& file) {
  if (bytes.size() % 2 != 0) throw InputError(file.string() + ": its UTF-16 text is cut short");
  const auto unit = [&](std::size_t at) -> char32_t {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0x36 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    append_utf8(text, code);
  }
  return text;
}

std::string decode(std::string_view bytes, const fs::path& file) {
  const bool big_endian = bytes.starts_with("\xfe\xff") || bytes.starts_with('\0');
  const bool little_endian = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0);
  std::string text =
      big_endian || little_endian ? from_utf16(bytes, big_endian, file) : std::string(bytes);
  constexpr std::string_view mark = "\xef\xbb\xbf";
  if (text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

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

// Where a link leads, so that the link itself stays.
fs::path link_target(const fs::path& file) {
  std::error_code error;
  const fs::path target = fs::canonical(file, error);
  return error ? file : target;
}

fs::path draft_beside(const fs::path& file) {
  return file.parent_path() / fmt::format(".surefoot-{:08x}.tmp", std::random_device()());
}

}  // namespace

std::string read_text(const fs::path& file, std::size_t max_megabytes) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail(file, "read it", last_error());
  std::string bytes;
  std::array<char, 1 << 16> chunk = {};
  while (stream) {
    stream.read(chunk.data(), chunk.size());
    if (stream.bad()) fail(file, "read it", last_error());
    bytes.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
    if (bytes.size() > max_megabytes << 20) {
      throw InputError(
          fmt::format("{}: it is over the limit of {} MiB", file.string(), max_megabytes));
    }
  }
  return decode(bytes, file);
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
