#include "tiled/tile_data.hpp"

#include <charconv>
#include <cmath>
#include <span>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "input/bytes.hpp"
#include "input/io.hpp"
#include "map/cells.hpp"

namespace surefoot::loaders {
namespace {

// The limit on a cell's column or row, so that sums of a few fit in 32 bits.
constexpr std::int64_t max_cell_index = 100'000'000;

// In the order of the words in `Format`.
enum class Encoding : std::uint8_t { tags, csv, base64 };
enum class Compression : std::uint8_t { none, zlib, gzip, zstd };

struct Format {
  Encoding encoding;
  Compression compression;

  explicit Format(const Element& data)
      : encoding(static_cast<Encoding>(data.choice("encoding", {"xml", "csv", "base64"}))),
        compression(static_cast<Compression>(
            data.choice("compression", {"none", "zlib", "gzip", "zstd"}))) {}
};

// The decoders below fill their output as far as the data goes, and return the size of the data. If
// the data does not fit, they stop early and return some number larger than the output's size.

std::size_t inflate_into(std::string_view packed, std::span<char> out) {
  z_stream stream = {};
  constexpr int either_header = 32;
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  int status = inflate(&stream, Z_NO_FLUSH);
  if (status == Z_OK && stream.avail_out == 0) {
    Bytef beyond = 0;
    stream.next_out = &beyond;
    stream.avail_out = 1;
    status = inflate(&stream, Z_NO_FLUSH);
  }
  const std::size_t size = stream.total_out;
  const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut short";
  inflateEnd(&stream);
  if (status != Z_STREAM_END && size <= out.size()) fail("cannot be unpacked: {}", cause);
  return size;
}

std::size_t unzstd_into(std::string_view packed, std::span<char> out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size() + 1;
  if (ZSTD_isError(size) != 0) fail("cannot be unpacked: {}", lower_case(ZSTD_getErrorName(size)));
  return size;
}

std::size_t read_base64(std::string_view text, Compression compression, std::span<TileId> tiles) {
  const std::string packed = decode_base64(std::string(text));
  const std::span<char> bytes(reinterpret_cast<char*>(tiles.data()), tiles.size_bytes());
  std::size_t size = packed.size();
  if (compression == Compression::none) {
    packed.copy(bytes.data(), bytes.size());
  } else {
    size = (compression == Compression::zstd ? unzstd_into : inflate_into)(packed, bytes);
  }
  for (std::size_t i = 0; i < tiles.size(); ++i) tiles[i] = little_endian(&bytes[4 * i], 4);
  return size > bytes.size() ? tiles.size() + 1 : size / 4;
}

TileId tile_number(std::string_view word, std::size_t index) {
  TileId tile = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), tile);
  if (error == std::errc() && end == word.data() + word.size()) return tile;
  // Some exporters write 1.0, or a flipped tile as a negative number.
  const std::optional<double> number = parse_number(word);
  if (!number || *number != std::floor(*number) || *number < -0x1p31 || *number >= 0x1p32) {
    fail("entry {} is {}, which is not a tile number", index + 1, in_quotes(word));
  }
  return static_cast<TileId>(static_cast<std::int64_t>(*number));
}

std::size_t read_csv(std::string_view text, std::span<TileId> tiles) {
  std::size_t count = 0;
  while (!(text = trimmed(text)).empty() && count < tiles.size()) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != ',' && !is_blank(text[end])) ++end;
    tiles[count] = tile_number(text.substr(0, end), count);
    ++count;
    text = trimmed(text.substr(end));
    if (text.starts_with(',')) text.remove_prefix(1);
  }
  return text.empty() ? count : count + 1;
}

// Fills `tiles` from the data or one chunk. Where there is no data at all they stay empty.
void read_block(const Element& block, Format format, std::span<TileId> tiles) {
  const std::string text = block.content();
  std::size_t count = 0;
  if (format.encoding == Encoding::tags) {
    if (!trimmed(text).empty()) block.fail("the tile data is text, but names no encoding");
    for (const Element& tile : block.children("tile")) {
      if (count < tiles.size()) tiles[count] = tile.count("gid");
      ++count;
    }
    if (count == 0) return;
  } else {
    if (trimmed(text).empty()) return;
    count = block.with_location([&] {
      return with_context("the tile data", [&] {
        return format.encoding == Encoding::csv ? read_csv(text, tiles)
                                                : read_base64(text, format.compression, tiles);
      });
    });
  }
  if (count > tiles.size()) block.fail("the data holds more tiles than its {} cells", tiles.size());
  if (count < tiles.size()) block.fail("the data holds {} tiles for {} cells", count, tiles.size());
}

// A rectangle of cells. `right` and `bottom` are exclusive.
struct Area {
  std::int64_t left, top, right, bottom;

  Area(const Element& element, std::optional<std::int64_t> width,
       std::optional<std::int64_t> height)
      : left(element.integer("x", -max_cell_index, max_cell_index, 0)),
        top(element.integer("y", -max_cell_index, max_cell_index, 0)),
        right(left + element.integer("width", 0, max_cell_index, width)),
        bottom(top + element.integer("height", 0, max_cell_index, height)) {}

  std::size_t columns() const { return static_cast<std::size_t>(right - left); }
  std::size_t rows() const { return static_cast<std::size_t>(bottom - top); }
};

void allocate_tiles(const Element& element, const Area& area, MapLayer& layer, Budget& cells) {
  element.with_location([&] {
    check_grid_size(area.columns(), area.rows());
    cells.spend(area.columns() * area.rows());
  });
  layer.first = {static_cast<std::int32_t>(area.left), static_cast<std::int32_t>(area.top)};
  layer.columns = static_cast<std::uint32_t>(area.columns());
  layer.rows = static_cast<std::uint32_t>(area.rows());
  layer.tiles.resize(area.columns() * area.rows());
}

void read_chunks(const Element& data, const std::vector<Element>& chunks, MapLayer& layer,
                 Budget& cells) {
  Area all(chunks[0], {}, {});
  double sum = 0;
  for (const Element& chunk : chunks) {
    const Area area(chunk, {}, {});
    all.left = std::min(all.left, area.left), all.right = std::max(all.right, area.right);
    all.top = std::min(all.top, area.top), all.bottom = std::max(all.bottom, area.bottom);
    sum += static_cast<double>(area.columns()) * static_cast<double>(area.rows());
  }
  allocate_tiles(data, all, layer, cells);
  // Overlapping chunks cost time though no memory, so they count toward the limit too.
  const double overlap = std::clamp(sum - static_cast<double>(layer.tiles.size()), 0.0, 1e18);
  data.with_location([&] { cells.spend(static_cast<std::uint64_t>(overlap)); });

  const Format format(data);
  std::vector<TileId> tiles;
  for (const Element& chunk : chunks) {
    const Area area(chunk, {}, {});
    tiles.assign(area.columns() * area.rows(), 0);
    read_block(chunk, format, tiles);
    for (std::size_t row = 0; row < area.rows() && !tiles.empty(); ++row) {
      const auto at = (area.top - all.top + row) * layer.columns + (area.left - all.left);
      std::copy_n(&tiles[row * area.columns()], area.columns(), &layer.tiles[at]);
    }
  }
}

}  // namespace

void read_tile_data(const Element& element, MapLayer& layer, Budget& cells) {
  const Element data = element.child("data");
  if (const std::vector<Element> chunks = data.children("chunk"); !chunks.empty()) {
    return read_chunks(data, chunks, layer, cells);
  }
  if (trimmed(data.content()).empty() && !data.child("tile")) {
    layer.columns = layer.rows = 0;
    return;
  }
  allocate_tiles(element, Area(element, layer.columns, layer.rows), layer, cells);
  read_block(data, Format(data), layer.tiles);
}

}  // namespace surefoot::loaders
