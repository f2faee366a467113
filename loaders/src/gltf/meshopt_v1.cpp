// Follows appendix A of KHR_meshopt_compression. Elements come in blocks. A block stores each byte
// position separately, as deltas from the previous element, bit-packed in groups of 16.
#include <algorithm>
#include <array>
#include <bit>

#include "gltf/meshopt.hpp"
#include "input/bytes.hpp"

namespace surefoot::loaders::gltf {
namespace {

constexpr std::size_t group_size = 16;
constexpr std::size_t max_block_elements = 256;
constexpr std::size_t max_block_bytes = 8192;
constexpr std::size_t min_tail_bytes = 24;

using Deltas = std::array<std::uint8_t, max_block_elements>;

[[noreturn]] void damaged() { fail("the meshopt data is damaged"); }

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) damaged();
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

unsigned two_bits(std::string_view packed, std::size_t index) {
  return packed[index / 4] >> (index % 4 * 2) & 3;
}

void read_group(std::string_view& bytes, std::size_t width, std::uint8_t* group) {
  const std::string_view packed = take(bytes, group_size * width / 8);
  const int full = (1 << width) - 1;
  for (std::size_t i = 0; i < group_size; ++i) {
    const std::size_t bit = i * width;
    const int value = packed[bit / 8] >> (width == 1 ? bit % 8 : 8 - width - bit % 8) & full;
    // A narrow value with every bit set says that a whole byte follows the group.
    group[i] = static_cast<std::uint8_t>(value == full && width < 8 ? take(bytes, 1)[0] : value);
  }
}

Deltas read_deltas(std::string_view& bytes, unsigned control, std::size_t count) {
  Deltas deltas = {};
  if (control == 3) std::copy_n(take(bytes, count).begin(), count, deltas.begin());
  if (control >= 2) return deltas;

  constexpr std::size_t widths[] = {0, 1, 2, 4, 8};
  const std::size_t groups = (count + group_size - 1) / group_size;
  const std::string_view header = take(bytes, (groups + 3) / 4);
  for (std::size_t group = 0; group < groups; ++group) {
    const std::size_t width = widths[control + two_bits(header, group)];
    if (width > 0) read_group(bytes, width, &deltas[group * group_size]);
  }
  return deltas;
}

// The next value of a four-byte channel.
std::uint32_t advance(std::uint32_t value, std::uint32_t delta, std::uint8_t mode) {
  if ((mode & 15) == 2) return value ^ std::rotr(delta, mode >> 4);
  if (mode > 1) damaged();
  const unsigned width = mode == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << width) - 1;
  std::uint32_t next = 0;
  for (unsigned shift = 0; shift < 32; shift += width) {
    const std::uint32_t zigzag = delta >> shift & mask;
    const std::uint32_t step = (zigzag & 1) != 0 ? ~(zigzag >> 1) : zigzag >> 1;
    next |= (((value >> shift) + step) & mask) << shift;
  }
  return next;
}

}  // namespace

void decode_attributes_v1(const MeshoptStream& stream, std::string& elements) {
  const std::size_t stride = stream.stride;
  const std::size_t channels = stride / 4;
  const std::size_t padded_tail = std::max(stride + channels, min_tail_bytes);
  if (stream.bytes.size() <= padded_tail) damaged();
  std::string_view bytes = stream.bytes.substr(1, stream.bytes.size() - 1 - padded_tail);
  const std::string_view modes = stream.bytes.substr(stream.bytes.size() - channels);
  const char* const baseline = modes.data() - stride;

  const std::size_t block =
      std::min(max_block_bytes / stride / group_size * group_size, max_block_elements);
  for (std::size_t first = 0; first < stream.count; first += block) {
    const std::size_t count = std::min(block, stream.count - first);
    const std::string_view controls = take(bytes, channels);
    const char* const before = first == 0 ? baseline : &elements[(first - 1) * stride];
    for (std::size_t at = 0; at < stride; at += 4) {
      std::array<std::uint32_t, max_block_elements> words = {};
      for (std::size_t byte = 0; byte < 4; ++byte) {
        const Deltas plane = read_deltas(bytes, two_bits(controls, at + byte), count);
        for (std::size_t i = 0; i < count; ++i) words[i] |= std::uint32_t{plane[i]} << (8 * byte);
      }
      std::uint32_t value = little_endian(before + at, 4);
      for (std::size_t i = 0; i < count; ++i) {
        value = advance(value, words[i], modes[at / 4]);
        char* const out = &elements[(first + i) * stride + at];
        for (int byte = 0; byte < 4; ++byte) out[byte] = static_cast<char>(value >> (8 * byte));
      }
    }
  }
  if (!bytes.empty()) damaged();
}

}  // namespace surefoot::loaders::gltf
