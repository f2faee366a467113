// Writes and reads the fields of stored data: little-endian, with no padding. Both classes are
// called with a list of fields, so that one function can spell out a record for either.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include <surefoot/hit.hpp>
#include <surefoot/result.hpp>

namespace surefoot::detail {

static_assert(std::endian::native == std::endian::little, "fields are copied as they are");

template <class T>
T value_at(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// Types that are the same bytes on every machine. `std::size_t` would pass, and must not be used.
template <class T>
inline constexpr bool is_field = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <int D>
inline constexpr bool is_field<Vec<D>> = true;
template <int D>
inline constexpr bool is_field<Pose<D>> = true;
template <int D>
inline constexpr bool is_field<Box<D>> = true;
template <>
inline constexpr bool is_field<BodyId> = true;

// Bytes past the end of the buffer are counted but not written, so an empty buffer measures the
// size.
class ByteWriter {
 public:
  explicit ByteWriter(std::span<std::byte> bytes) : bytes_(bytes) {}

  template <class... T>
  void operator()(const T&... fields) {
    static_assert((is_field<T> && ...));
    (put(&fields, sizeof fields), ...);
  }
  void count(std::size_t count) { (*this)(static_cast<std::uint32_t>(count)); }
  void put(const void* data, std::size_t size) {
    if (size != 0 && size_ + size <= bytes_.size()) std::memcpy(&bytes_[size_], data, size);
    size_ += size;
  }

  // Only the newest version of a format is written, which has every field.
  static constexpr std::uint32_t version() { return UINT32_MAX; }
  std::size_t size() const { return size_; }
  // Empty if it did not all fit.
  std::span<std::byte> written() const { return bytes_.first(size_ <= bytes_.size() ? size_ : 0); }

 private:
  std::span<std::byte> bytes_;
  std::size_t size_ = 0;
};

// Keeps the first error. After an error it reads nothing, and fields keep their old values, so
// callers need to check only once, at the end.
class ByteReader {
 public:
  ByteReader(std::span<const std::byte> bytes, std::uint32_t version)
      : bytes_(bytes), version_(version) {}

  // The version of the format that the bytes were written in.
  std::uint32_t version() const { return version_; }

  template <class... T>
  void operator()(T&... fields) {
    (get(fields), ...);
  }
  template <class T>
  T next() {
    T field = {};
    get(field);
    return field;
  }
  // The length of a list whose elements take at least `min_size` bytes each.
  std::uint32_t count(std::size_t min_size) {
    const auto count = next<std::uint32_t>();
    return require(count <= bytes_.size() / min_size, "a list is longer than the data") ? count : 0;
  }
  // Empty after an error.
  std::span<const std::byte> take(std::uint64_t size) {
    if (!require(size <= bytes_.size(), "the data ends within a record")) return {};
    const std::span<const std::byte> taken = bytes_.first(static_cast<std::size_t>(size));
    bytes_ = bytes_.subspan(taken.size());
    return taken;
  }
  // The next `count` elements, in place. The caller must know that they are aligned.
  template <class T>
  std::span<const T> take_list(std::size_t count) {
    const std::span<const std::byte> bytes = take(std::uint64_t{count} * sizeof(T));
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  // Splits off a reader for the next bytes. Its errors do not reach this reader.
  ByteReader part(std::uint64_t size) { return {take(size), version_}; }

  // Each records an error if there is one, and returns whether there has been none so far.
  bool require(bool valid, const char* message) {
    return fail(valid ? Error{} : Error{ErrorCode::bad_data, message});
  }
  bool require(Error error) {
    if (error) error = {ErrorCode::bad_data, error.message, Error::no_index, error.is_logged};
    return fail(error);
  }
  bool fail(const Error& error) {
    if (error && !error_) error_ = error;
    return !error_;
  }
  bool is_at_end() const { return bytes_.empty(); }
  bool require_end() { return require(bytes_.empty(), "more data follows the last record"); }

  explicit operator bool() const { return !error_; }
  const Error& error() const { return error_; }

 private:
  template <class T>
  void get(T& field) {
    static_assert(is_field<T>);
    const std::span<const std::byte> bytes = take(sizeof field);
    if (!bytes.empty()) field = value_at<T>(bytes.data());
  }
  void get(bool& field) {
    const auto byte = next<std::uint8_t>();
    if (require(byte <= 1, "a flag is neither 0 nor 1")) field = byte == 1;
  }

  std::span<const std::byte> bytes_;
  std::uint32_t version_;
  Error error_;
};

}  // namespace surefoot::detail
