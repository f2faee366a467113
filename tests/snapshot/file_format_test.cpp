#include <gtest/gtest.h>
#include <surefoot/file_format.hpp>
#include <surefoot/log.hpp>
#include <surefoot/world2.hpp>

#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

Bytes wrapped(const FileFormat& format, std::span<const std::byte> contents) {
  Bytes file(*wrap_file(format, contents, {}));
  EXPECT_EQ(*wrap_file(format, contents, file), file.size());
  return file;
}

TEST(FileFormat, GivesBackTheContentsAndTheirVersion) {
  for (const Bytes& contents : {Bytes{}, Bytes(1000, std::byte{7})}) {
    const Bytes file = wrapped({"MYGAMESV", 2}, contents);
    const FileContents found = *unwrap_file({"MYGAMESV", 3}, file);
    EXPECT_EQ(Bytes(found.bytes.begin(), found.bytes.end()), contents);
    EXPECT_EQ(found.version, 2U);
  }
}

TEST(FileFormat, IsTheEnvelopeOfStoredSnapshots) {
  const Bytes snapshot = stored<2>(World2());
  const FileContents found = *unwrap_file({"SFOOTSNP", 1000}, snapshot);
  EXPECT_EQ(wrapped({"SFOOTSNP", found.version}, found.bytes), snapshot);
}

TEST(FileFormat, RejectsDamageOtherKindsAndLaterVersions) {
  const MutedLog muted;
  const FileFormat format = {"MYGAMESV", 2};
  const Bytes file = wrapped(format, Bytes(9, std::byte{1}));
  for (std::size_t i = 0; i < file.size(); ++i) {
    Bytes flipped = file;
    flipped[i] ^= std::byte{4};
    EXPECT_EQ(unwrap_file(format, flipped).error().code, ErrorCode::bad_data);
    EXPECT_EQ(unwrap_file(format, std::span(file).first(i)).error().code, ErrorCode::bad_data);
  }
  EXPECT_EQ(unwrap_file({"MYREPLAY", 2}, file).error().code, ErrorCode::bad_data);
  EXPECT_EQ(unwrap_file({"MYGAMESV", 1}, file).error().code, ErrorCode::unsupported);
  for (const FileFormat& bad : {FileFormat{"SHORT"}, {"MUCH TOO LONG"}, {"MYGAMESV", 0}}) {
    EXPECT_EQ(wrap_file(bad, {}, {}).error().code, ErrorCode::invalid_argument);
    EXPECT_EQ(unwrap_file(bad, file).error().code, ErrorCode::invalid_argument);
  }
}

}  // namespace
}  // namespace surefoot::test
