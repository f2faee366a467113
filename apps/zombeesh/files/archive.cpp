#include "zombeesh/files/archive.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>
#include <surefoot/file_format.hpp>
#include <surefoot/log.hpp>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/state_hash.hpp"

namespace zombeesh {
namespace {

using surefoot::app::InputError;

constexpr std::size_t max_file_megabytes = 256;

}  // namespace

std::uint64_t fnv1a(std::string_view bytes) {
  surefoot::app::StateHash hash;
  hash.add_bytes(bytes);
  return hash.value();
}

Archive::Archive(std::string bytes, std::string name, std::uint32_t version)
    : bytes_(std::move(bytes)), name_(std::move(name)), version_(version), reading_(true) {}

Archive Archive::open(const std::filesystem::path& file, std::string_view magic,
                      std::string_view kind) {
  Archive archive(surefoot::app::read_bytes(file, max_file_megabytes), file.string(), 1);
  std::string& bytes = archive.bytes_;
  if (!bytes.starts_with(magic)) {
    throw InputError(fmt::format("{}: it is not a Zombeesh {}", archive.name_, kind));
  }
  // Format 1 has no size in its header, and ends in another checksum.
  if (bytes.compare(magic.size(), 4, "\1\0\0\0", 4) == 0) {
    const std::size_t start = magic.size() + 4;
    const std::size_t end = archive.place_ = std::max(bytes.size() - 8, start);
    archive.require(archive.transfer(0, 8) == fnv1a({bytes.data(), end}), "the checksum");
    bytes.resize(end);
    archive.place_ = start;
    return archive;
  }
  const surefoot::MutedLog muted;
  const auto contents = surefoot::unwrap_file({magic, format_version}, as_bytes(std::span(bytes)));
  if (!contents) throw InputError(fmt::format("{}: {}", archive.name_, contents.error().message));
  archive.version_ = contents->version;
  archive.place_ = reinterpret_cast<const char*>(contents->bytes.data()) - bytes.data();
  bytes.resize(archive.place_ + contents->bytes.size());
  return archive;
}

void Archive::commit(const std::filesystem::path& file, std::string_view magic) const {
  const surefoot::FileFormat format = {magic, format_version};
  const auto contents = as_bytes(std::span(bytes_));
  std::string wrapped(*wrap_file(format, contents, {}), '\0');
  wrap_file(format, contents, as_writable_bytes(std::span(wrapped))).value();
  surefoot::app::write_file(file, wrapped);
}

// Low byte first. Returns what was read, or what was written.
std::uint64_t Archive::transfer(std::uint64_t value, std::size_t size) {
  if (!reading_) {
    for (std::size_t i = 0; i < size; ++i) bytes_ += static_cast<char>(value >> 8 * i);
    return value;
  }
  require(size <= bytes_.size() - place_, "the file's length");
  value = 0;
  for (std::size_t i = 0; i < size; ++i) {
    value |= std::uint64_t{static_cast<unsigned char>(bytes_[place_++])} << 8 * i;
  }
  return value;
}

void Archive::require(bool holds, const char* what) const {
  if (holds || !reading_) return;
  throw InputError(fmt::format("{}: it is damaged: byte {}: {} is wrong", name_, place_, what));
}

void Archive::bits(std::uint32_t& value) { value = static_cast<std::uint32_t>(transfer(value, 4)); }

void Archive::bits(std::uint64_t& value) { value = transfer(value, 8); }

void Archive::whole(int& value, int low, int high, const char* what) {
  value = static_cast<int>(transfer(static_cast<std::uint32_t>(value), 4));
  require(value >= low && value <= high, what);
}

void Archive::real(double& value, double low, double high, const char* what) {
  value = std::bit_cast<double>(transfer(std::bit_cast<std::uint64_t>(value), 8));
  require(value >= low && value <= high, what);
}

void Archive::vector(surefoot::Vec2& value, double limit, const char* what) {
  real(value.x, -limit, limit, what);
  real(value.y, -limit, limit, what);
}

void Archive::cell(surefoot::Cell& value, const char* what) {
  amount(value.column, what);
  amount(value.row, what);
}

void Archive::entity(surefoot::kit::Entity& value) {
  bits(value.index);
  bits(value.generation);
}

void Archive::text(std::string& value, int max_bytes, const char* what) {
  int size = static_cast<int>(value.size());
  whole(size, 0, max_bytes, what);
  if (!reading_) {
    bytes_ += value;
    return;
  }
  require(static_cast<std::size_t>(size) <= bytes_.size() - place_, what);
  value = bytes_.substr(place_, size);
  place_ += size;
}

}  // namespace zombeesh
