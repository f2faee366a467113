// Serialization for saves and replays. One `transfer` function describes each record for both
// writing and reading, so the two cannot drift apart. It gives every field's range, so nothing is
// read unchecked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/kit/entities.hpp>
#include <surefoot/tile_grid.hpp>

namespace zombeesh {

/// The format version that is written. Every earlier version must stay readable. To add a field,
/// raise this, transfer the field only `if (archive.version() >= 4)`, and add a sample to the
/// tests.
inline constexpr std::uint32_t format_version = 3;

/// No count, time or amount in a file is greater, so that the rules' sums cannot overflow.
inline constexpr int max_amount = 500'000'000;

/// Failures throw `InputError`, with the file, the byte and the cause.
class Archive {
 public:
  /// For writing.
  Archive() = default;
  /// For reading. `name` is for messages.
  Archive(std::string bytes, std::string name, std::uint32_t version = format_version);

  /// `magic` is as in `surefoot::FileFormat`. `kind` says what the file should be, for messages.
  static Archive open(const std::filesystem::path& file, std::string_view magic,
                      std::string_view kind);
  /// Replaces the file in one step.
  void commit(const std::filesystem::path& file, std::string_view magic) const;

  [[nodiscard]] bool is_reading() const { return reading_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

  void bits(std::uint32_t& value);
  void bits(std::uint64_t& value);
  void whole(int& value, int low, int high, const char* what);
  void amount(int& value, const char* what) { whole(value, 0, max_amount, what); }
  void real(double& value, double low, double high, const char* what);
  /// Both coordinates must be within `limit` of 0.
  void vector(surefoot::Vec2& value, double limit, const char* what);
  void cell(surefoot::Cell& value, const char* what);
  void entity(surefoot::kit::Entity& value);
  void flag(bool& value, const char* what) { choice(value, 2, what); }
  void text(std::string& value, int max_bytes, const char* what);

  /// One byte: an enum with `count` values.
  template <class Enum>
  void choice(Enum& value, std::size_t count, const char* what) {
    const std::uint64_t number = transfer(static_cast<std::uint64_t>(value), 1);
    require(number < count, what);
    value = static_cast<Enum>(number);
  }

  /// A count, then `each(item)`. The list grows only as items are read, so a false count cannot
  /// take much memory.
  template <class T, class Each>
  void list(std::vector<T>& items, int max_count, const char* what, const Each& each) {
    int count = static_cast<int>(items.size());
    whole(count, 0, max_count, what);
    if (reading_) items.clear();
    for (int i = 0; i < count; ++i) each(reading_ ? items.emplace_back() : items[i]);
  }

  /// While reading, throws unless `holds`. `what` names the field, for the message.
  void require(bool holds, const char* what) const;
  void require_end() const { require(place_ == bytes_.size(), "what follows the end"); }

 private:
  std::uint64_t transfer(std::uint64_t value, std::size_t size);

  std::string bytes_, name_;
  std::size_t place_ = 0;
  std::uint32_t version_ = format_version;
  bool reading_ = false;
};

std::uint64_t fnv1a(std::string_view bytes);

}  // namespace zombeesh
