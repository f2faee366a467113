#include "base/envelope.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t version_offset = 8, size_offset = 12, front_size = 20, back_size = 8;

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
