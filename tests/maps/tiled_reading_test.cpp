// Tiled's files: encodings, references, and all that can be wrong with them.
#include <zlib.h>
#include <zstd.h>

#include "maps/map_files.hpp"

namespace surefoot::test {
namespace {

using TiledReading = MapFiles;
using Tiles = std::vector<TileId>;

const Tiles six = {1, 0, 0x80000002, 0, 300, 1};

std::string deflated(std::string bytes, bool gzip) {
  z_stream stream = {};
  deflateInit2(&stream, 6, Z_DEFLATED, gzip ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), 0);
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string encoded(const Tiles& tiles, const std::string& compression) {
  std::string bytes, text;
  for (std::size_t i = 0; i < 4 * tiles.size(); ++i)
    bytes += static_cast<char>(tiles[i / 4] >> i % 4 * 8);
  if (compression == "zstd") {
    std::string packed(ZSTD_compressBound(bytes.size()), 0);
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 3));
    bytes = packed;
  } else if (!compression.empty()) {
    bytes = deflated(bytes, compression == "gzip");
  }
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const unsigned two = (bytes[bit / 8] & 0xff) << 8 | (bytes[bit / 8 + 1] & 0xff);
    text +=
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[two >> (10 - bit % 8) &
                                                                           63];
  }
  return text + std::string(-text.size() % 4, '=');
}

std::string packed_layer(const std::string& compression, const std::string& data) {
  return R"(<layer name="L"><data encoding="base64" compression=")" + compression + "\">\n " +
         data + "\n</data></layer>";
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST_F(TiledReading, EveryEncodingGivesTheSameTiles) {
  std::vector<std::string> maps = {
      tmx(csv_layer("", "\r\n1,0,2147483650,\r\n0, 300,1,\r\n")),
      tmx(R"(<layer><data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="0"/>
             <tile gid="300"/><tile gid="1"/></data></layer>)"),
      "\xef\xbb\xbf" +
          tmj(R"("layers": [{"type": "tilelayer", "data": [1.0, 0, -2147483646, 0, 3e2, 1]}])")};
  for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
    maps.push_back(tmx(packed_layer(compression, encoded(six, compression))));
    maps.push_back(tmj(R"("layers": [{"data": ")" + encoded(six, compression) +
                       R"(", "encoding": "base64", "compression": ")" + compression + "\"}]"));
  }
  for (const std::string& text : maps) EXPECT_EQ(read(text).layers.at(0).tiles, six) << text;
}

TEST_F(TiledReading, InfiniteMapsReachIntoTheNegative) {
  for (
      const std::string& text :
      {tmx(R"(<layer name="walls"><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
          <chunk x="2" y="0" width="2" height="1">2,0</chunk></data></layer><layer><data/></layer>)",
           R"(infinite="1")"),
       tmj(R"("infinite": true, "layers": [{"name": "walls", "chunks": [
          {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]},
          {"x": 2, "y": 0, "width": 2, "height": 1, "data": [2, 0]}]}, {"chunks": []}])")}) {
    const Level2 map = read(text);
    EXPECT_EQ(map.layers.at(0).tile({-1, -1}), 1);
    EXPECT_EQ(map.layers.at(0).tile({2, 0}), 2);
    EXPECT_EQ(map.bounds.min, (Vec2{-1, -1}));
    EXPECT_EQ(map.bounds.max, (Vec2{3, 1}));
    EXPECT_EQ(rows_of(map), "#...|...#|");
    EXPECT_TRUE(blocks(world_of(map), {-0.5, -0.5}));
  }
}

TEST_F(TiledReading, OldJsonKeepsItsProperties) {
  const Level2 map =
      read(tmj(R"("properties": {"fog": "#ff0000", "n": 2}, "propertytypes": {"fog": "color"},
    "tilesets": [{"firstgid": 1, "tileproperties": {"0": {"solid": true}}, "tiles": {"1": {"type": "wall"}}}],
    "layers": [{"data": [1, 2, 3, 0, 0, 0]}])"));
  EXPECT_EQ(map.property("fog")->number, 0xffff0000);
  EXPECT_EQ(map.property("n")->type, PropertyType::integer);
  EXPECT_EQ(rows_of(map), "##.|...|");
}

TEST_F(TiledReading, ErrorsNameThePlaceAndTheCause) {
  EXPECT_TRUE(fails(tmx(csv_layer("name='A'", "1,2,3")),
                    "layer \"A\": line 2, column 17: the data holds 3 tiles for 6 cells"));
  EXPECT_TRUE(fails(tmx(csv_layer("", "1,2,3,4,5,6,7")), "more tiles than its 6 cells"));
  EXPECT_TRUE(fails(tmx(csv_layer("", "1,2,x,4,5,6")), "entry 3 is \"x\""));
  EXPECT_TRUE(fails(tmx(csv_layer("", "1,,2,3,4,5,6")), "entry 2"));
  EXPECT_TRUE(fails(tmx(packed_layer("lz4", "AAAA")), "compression must be one of"));
  EXPECT_TRUE(fails(tmx("", "orientation='round'"), "not \"round\""));
  EXPECT_TRUE(fails(tmx("", "tilewidth='0'"), "line 1, column 1: tilewidth must be"));
  EXPECT_TRUE(fails(tmx("<objectgroup>\n<object x='1,5'/></objectgroup>"),
                    "line 3, column 1: x must be a number"));
  EXPECT_TRUE(fails(tmx("<objectgroup><object x='nan'/></objectgroup>"), "x must be a number"));
  EXPECT_TRUE(fails(tmx("<layer>"), "line 2, column 10: not valid XML"));
  EXPECT_TRUE(
      fails(tmj("\"layers\": [\n {\"opacity\": \"full\"}]"), "line 3, column 2: opacity must be"));
  EXPECT_TRUE(fails(tmj(R"("layers": {})"), "layers must be a list"));
  EXPECT_TRUE(fails(tmj(R"("layers": [{"offsetx": [1]}])"), "offsetx must be"));
  EXPECT_TRUE(fails(tmj(R"("layers": [{"data": [1, null]}])"), "entry 2"));
  EXPECT_TRUE(fails(tmj(R"("layers": [{"type": "tiles"}])"), "type must be one of"));
  EXPECT_TRUE(fails(tmj("").substr(0, 30), "cut short"));
  EXPECT_TRUE(fails("<tileset name='a'/>", "this is a Tiled tileset, not a map"));
  EXPECT_TRUE(fails(R"({"name": "other"})", "not a Tiled map"));
}

TEST_F(TiledReading, BrokenOrOverlongPackedDataIsRejected) {
  for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
    const std::string good = encoded(six, compression);
    EXPECT_TRUE(
        fails(tmx(packed_layer(compression, encoded(Tiles(100'000), compression))), "more tiles"));
    EXPECT_TRUE(fails(tmx(packed_layer(compression, encoded({1}, compression))), "for 6 cells"));
    EXPECT_TRUE(
        fails(tmx(packed_layer(compression, good.substr(0, good.size() - 4))), "layer \"L\""));
    expect_survives_damage("map", tmx(packed_layer(compression, good)));
  }
}

TEST_F(TiledReading, ReferencesAreRegularLocalFilesWithoutCycles) {
  const auto with_set = [](const std::string& name) {
    return tmx("<tileset source='" + name + "'/>");
  };
  EXPECT_TRUE(fails(with_set("gone.tsx"), "gone.tsx: no such file"));
  EXPECT_TRUE(fails(with_set("."), "is a folder"));
  EXPECT_TRUE(fails(with_set("file:///a.tsx"), "only local files"));
  EXPECT_TRUE(fails(with_set("map"), "this is a Tiled map, not a tileset"));
  write("a.tsx", "<tileset source='./a.tsx'/>");
  EXPECT_TRUE(fails(with_set("a.tsx"), "cycle"));
  write("a.tx", "<template><object template='b.tj'/></template>");
  write("b.tj", R"({"object": {"template": "a.tx"}})");
  EXPECT_TRUE(fails(tmx("<objectgroup><object template='a.tx'/></objectgroup>"), "cycle"));
  write("c.tsx",
        "<tileset><tile><objectgroup><object template='c.tx'/></objectgroup></tile></tileset>");
  write("c.tx", "<template><tileset source='c.tsx'/><object gid='1'/></template>");
  EXPECT_TRUE(fails(with_set("c.tsx"), "cycle"));
}

TEST_F(TiledReading, APictureOnAShareIsLookedForBesideTheMap) {
  const Level2 map = read(tmx(R"(<imagelayer><image source="\\share\a.png"/></imagelayer>)"));
  EXPECT_EQ(map.images.at(0).file, folder / "share" / "a.png");
}

TEST_F(TiledReading, LimitsAreKept) {
  EXPECT_TRUE(fails(tmx("", "width='9000' height='9000'"), "past the limit of 67108864 cells"));
  EXPECT_TRUE(fails(tmx(R"(<layer><data><chunk width="1" height="1"/>
    <chunk x="90000" y="90000" width="1" height="1"/></data></layer>)",
                        "infinite='1'"),
                    "past the limit"));
  EXPECT_TRUE(
      fails(tmx(repeated("<group>", 50'000) + repeated("</group>", 50'000)), "nested deeper"));
  EXPECT_TRUE(fails(tmj("\"a\": " + repeated("[", 50'000)), "nested deeper"));
  EXPECT_TRUE(fails(tmx(repeated("<properties><property type='class'>", 40) +
                        repeated("</property></properties>", 40)),
                    "nested deeper"));
  EXPECT_TRUE(fails(tmx("<objectgroup>" + repeated("<object/>", 250'001) + "</objectgroup>"),
                    "more objects"));
  EXPECT_TRUE(fails(tmx(std::string(8'000'001, '<')), "more tags"));
  write("big.tx", "<template><object name='" + std::string(1 << 20, 'a') + "'/></template>");
  EXPECT_TRUE(
      fails(tmx("<objectgroup>" + repeated("<object template='big.tx'/>", 300) + "</objectgroup>"),
            "more bytes of names"));
  std::filesystem::resize_file(write("big.tsx", ""), (256 << 20) + 1);
  EXPECT_TRUE(fails(tmx("<tileset source='big.tsx'/>"), "limit of 256 MiB"));
}

}  // namespace
}  // namespace surefoot::test
