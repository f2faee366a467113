#include "base/envelope.hpp"

#include <surefoot/file_format.hpp>

namespace surefoot::detail {
namespace {

constexpr std::size_t version_offset = 8, size_offset = 12, front_size = 20, back_size = 8;

Result<Envelope> envelope_of(const FileFormat& format) {
  if (format.magic.size() != version_offset || format.version == 0) {
    return Error{ErrorCode::invalid_argument,
                 "a file format needs eight bytes of magic and a version from 1"};
  }
  return Envelope{format.magic, format.version, "the data is another kind of file"};
}

}  // namespace

void Envelope::begin(ByteWriter& out) const {
  out.put(magic.data(), magic.size());
  out(version, std::uint64_t{0});
}

std::size_t Envelope::seal(ByteWriter& out) const {
  const std::span<std::byte> written = out.written();
  if (!written.empty())
    ByteWriter(written.subspan(size_offset))(std::uint64_t{out.size() + back_size});
  out(sum(written));
  return out.size();
}

bool Envelope::has_magic(std::span<const std::byte> bytes) const {
  return bytes.size() >= magic.size() && std::memcmp(bytes.data(), magic.data(), magic.size()) == 0;
}

Result<ByteReader> Envelope::open(std::span<const std::byte> bytes) const {
  if (!has_magic(bytes)) return Error{ErrorCode::bad_data, wrong_magic_message};
  if (bytes.size() < front_size + back_size ||
      bytes.size() < value_at<std::uint64_t>(&bytes[size_offset])) {
    return Error{ErrorCode::bad_data, "the data is cut short"};
  }
  if (bytes.size() > value_at<std::uint64_t>(&bytes[size_offset])) {
    return Error{ErrorCode::bad_data, "the data is longer than its header says"};
  }
  const std::span<const std::byte> summed = bytes.first(bytes.size() - back_size);
  const auto its_version = value_at<std::uint32_t>(&bytes[version_offset]);
  if (sum(summed) != value_at<std::uint64_t>(&bytes[summed.size()]) || its_version == 0) {
    return Error{ErrorCode::bad_data, "the data is damaged: its checksum is wrong"};
  }
  if (its_version > version) {
    return Error{ErrorCode::unsupported, "the data is in the format of a later release"};
  }
  return ByteReader(summed.subspan(front_size), its_version);
}

}  // namespace surefoot::detail

namespace surefoot {

Result<std::size_t> wrap_file(const FileFormat& format, std::span<const std::byte> contents,
                              std::span<std::byte> file) {
  const Result<detail::Envelope> envelope = detail::envelope_of(format);
  if (!envelope) return envelope.error();
  detail::ByteWriter out(file);
  envelope->begin(out);
  out.put(contents.data(), contents.size());
  return envelope->seal(out);
}

Result<FileContents> unwrap_file(const FileFormat& format, std::span<const std::byte> file) {
  const Result<detail::Envelope> envelope = detail::envelope_of(format);
  if (!envelope) return envelope.error();
  Result<detail::ByteReader> in = envelope->open(file);
  if (!in) return in.error();
  return FileContents{in->take(file.size() - detail::front_size - detail::back_size),
                      in->version()};
}

}  // namespace surefoot
