// Rows of characters, tables of numbers and Moving AI maps.
#include "maps/map_files.hpp"

namespace surefoot::test {
namespace {

using PlainGrid = MapFiles;

const std::string moving_ai = "type octile\nheight 2\nwidth 4\nmap\n@.GT\nS-/.\n";

TEST_F(PlainGrid, CharactersBecomeTiles) {
  const Level2 map = read("#..-#\n#/#\\#\n");
  EXPECT_EQ(rows_of(map), "#..-#|#/#\\#|");
  EXPECT_EQ(map.format, MapFormat::grid);
  EXPECT_EQ(map.width, 5);
  EXPECT_EQ(map.height, 2);
  EXPECT_EQ(map.solid_cells, 8);
  EXPECT_EQ(map.bounds.max, (Vec2{5, 2}));
  EXPECT_FALSE(map.rest);
  EXPECT_TRUE(map.warnings.empty());
  EXPECT_EQ(map.layers.at(0).tile({3, 0}), '-');
  EXPECT_EQ(map.layers.at(0).tile({5, 0}), 0);
  EXPECT_DOUBLE_EQ(ray_distance(world_of(map), {1.5, 0.5}, {-1, 0}), 0.5);
}

TEST_F(PlainGrid, ComesInPixelsIfAsked) {
  const Level2 map = read("..#\n...\n", {.units = MapUnits::pixels, .grid_tile_size = {16, 8}});
  EXPECT_EQ(map.bounds.max, (Vec2{48, 16}));
  EXPECT_EQ(map.cell_center({2, 1}), (Vec2{40, 12}));
  EXPECT_DOUBLE_EQ(ray_distance(world_of(map), {0, 4}, {1, 0}), 32);
  EXPECT_TRUE(fails("#", "grid_tile_size", {.grid_tile_size = {0, 1}}));
}

TEST_F(PlainGrid, ReadsTheSameHoweverItIsSaved) {
  for (const char* text :
       {"####\n#..#\n##.#",
        "\xef\xbb\xbf####\r\n#..#\r\n##.#\r\n",
        "####\r#..#\r##.#\r",
        "####\n#\xb7\xb7#\n##\xb7#\n",
        "####\n#..#\n##.\xe9",
        "\n\n####\n\n#..#\n   \n##.#\n\n",
        "Level one\n####\n#..#\n##.#\n",
        "Cave\n####\n#..#\n##.#\n",
        "# My map, version 2\n\n####\n#..#\n##.#\n",
        "L1\n####\n#..#\n##.#\n",
        "####  \n#..#\t\n##.# \n",
        "####\n#  #\n## #\n",
        "  ####\n  #..#\n  ##.#\n",
        "####,\n#..#,\n##.#,\n",
        "\"####\"\n\"#..#\"\n\"##.#\"\n",
        "4 3\n####\n#..#\n##.#\n",
        "# # # #\n# . . #\n# # . #\n",
        "#,#,#,#\n#,,,#\n#,#,,#\n",
        "1111\n1001\n1101\n",
        "```text\n####\n#..#\n##.#\n```\n",
        "3;3;3;3\n3;\u22121;\u22121;3\n3;3;\u22121;3\n",
        "1,1,1,1\n1,0,0,1\n1,1,0,1\n",
        "1;7;1;1;\n1;0;0;1;\n1;1;0;1\n",
        "1\t1\t1\t1\t\n1\t0\t0\t1\t\n1\t1\t0\t1\t\n",
        " 1  1 12  1\n 1  0  0  1\n 1  1  0 10 \n",
        "1, 1, 1, 1\n1, 0, 0, 1\n1, 1, 0, 1\n",
        "1|1|1|1\n1|0|0|1\n1|1|0|1\n",
        "Level 1,,,\n,,,\n1,1,1,1\n1,0,0,1\n,,,\n1,1,0,1\n,,,\n",
        "sep=;\n1,00;1;1.0;1\n1;0,0;0;1\n1;1;0;1\n",
        "A,B,C,D\n1,1,1,1\n1,0,0,1\n1,1,0,1\n",
        "\"1\",\"1\",\"1\",\"1\"\n\"1\",\"0\",\"0\",\"1\"\n1,1,0,1\n",
        "1,1,1,1\n1,,,1\n1,1,,1\n",
        ",1,1,1,1\n,1,0,0,1\n,1,1,0,1\n",
        "Level 1\n1 1 1 1\n1 0 0 1\n1 1 0 1\n",
        "3 4\n1 1 1 1\n1 0 0 1\n1 1 0 1\n",
        ",0,1,2,3\n0,1,1,1,1\n1,1,0,0,1\n2,1,1,0,1\n",
        "1,1,1,1\n1,0,0,1\n1,1,0,1\n\nSaved on Monday\n",
        "3,-2147483645,3,3\n3,-1,-1,3\n3,3,-1,3\n",
        "\xe2\x96\x88\xe2\x96\x88##\n#..#\n##.#\n",
        "My map\r\ntype octile\r\nwidth 4\r\nheight 3\r\nmap\r\n@@TT \r\n\r\n@G.@\r\nWOS@"}) {
    const Loaded<Level2> map = load(text);
    ASSERT_TRUE(map) << text << map.error().message;
    EXPECT_EQ(rows_of(*map), "####|#..#|##.#|") << text;
  }
}

TEST_F(PlainGrid, BlankCellsAreFloorWhereTheGridUsesThem) {
  EXPECT_EQ(rows_of(read("1,,1,\n,,,\n,1,,\n")), "#.#|...|.#.|");
  EXPECT_EQ(rows_of(read("#  #\n    \n#  #\n")), "#..#|....|#..#|");
  EXPECT_EQ(rows_of(read(" ###\n## #\n")), ".###|##.#|");
  EXPECT_EQ(rows_of(read("1,1,1\n1,,\n1,1,\n")), "###|#..|##.|");
}

TEST_F(PlainGrid, MovingAiHasItsOwnLegend) {
  EXPECT_EQ(rows_of(read(moving_ai)), "#..#|.##.|");
  EXPECT_TRUE(
      fails("type hex\nheight 1\nwidth 1\nmap\n.", "line 1: Moving AI maps of type \"hex\""));
  EXPECT_TRUE(fails(moving_ai + "....\n", "line 7: more rows"));
  EXPECT_TRUE(fails("type octile\nheight 2\nwidth 1\nmap\n.\n", "after 1 of its 2 rows"));
  EXPECT_TRUE(fails("type octile\nheight 9000\nwidth 9000\nmap\n", "past the limit"));
  EXPECT_TRUE(fails("type octile\nheight -1\n", "line 2: the height"));
}

TEST_F(PlainGrid, RaggedRowsNameTheirLine) {
  EXPECT_TRUE(fails("####\n\n#.#\n####\n", "line 3: the row has 3 cells, but line 1 has 4"));
  EXPECT_TRUE(fails("###\n#..#\n####\n", "line 1: the row has 3 cells"));
  EXPECT_TRUE(fails("#S.G#\n#..#\n####\n", "line 1: the row has 5 cells"));
  EXPECT_TRUE(fails("#ABC#\n#..#\n####\n", "line 1: the row has 5 cells"));
  EXPECT_TRUE(fails("####\n#..#\n##", "line 3: the row has 2 cells"));
  EXPECT_TRUE(fails("Title\n1,1,1\n1,0,0,1\n1,1,1\n", "line 3: the row has 4 cells"));
  EXPECT_TRUE(fails("1,1,1\n1,1,1\n1\n", "line 3: the row has 1 cell,"));
  EXPECT_TRUE(fails("1,1,1,\n1,0,\n1,1,1,\n", "line 2: the row has 2 cells"));
  EXPECT_TRUE(fails("type octile\nheight 2\nwidth 2\nmap\n..\n...\n", "line 6: the row has 3"));
}

TEST_F(PlainGrid, AmbiguityGivesAnErrorOrAWarning) {
  EXPECT_TRUE(fails("1,1,1\n1,x,1\n1,1,1", "line 2, cell 2: \"x\" is not a tile number"));
  EXPECT_TRUE(fails("1,x,1\n1,1,1\n1,1,1", "line 1, cell 2"));
  EXPECT_TRUE(fails("1,1,1\n1,(1),(1)\n(1),(1),1", "line 2, cell 2"));
  EXPECT_TRUE(fails("1;1;1\n1;0,5;1\n", "line 2, cell 2"));
  EXPECT_TRUE(fails("Dear reader,\nthis is no map at all.\n", "line"));
  const auto warning = [&](const char* text) { return read(text).warnings.at(0); };
  EXPECT_NE(warning("#P.\n#.e\n").find("\"Pe\" were taken as solid"), std::string::npos);
  EXPECT_NE(warning("0,-1\n-1,4\n").find("0 as a solid tile"), std::string::npos);
  EXPECT_NE(warning("..\n..\n").find("nothing is solid"), std::string::npos);
  EXPECT_NE(warning("5,7\n5,5\n").find("almost everything blocks"), std::string::npos);
  EXPECT_NE(warning("A,B\n5,-1\n").find("line 1 was taken as the columns'"), std::string::npos);
  EXPECT_NE(warning("0,1,2,3\n1,0,0,1\n1,1,1,1\n").find("line 1 counts"), std::string::npos);
  EXPECT_NE(warning("1,0,1\n1,,1\n").find("line 2, cell 2 has no number"), std::string::npos);
  EXPECT_EQ(rows_of(read("0,-1,3\n-1,,4\n")), "#.#|..#|");
}

TEST_F(PlainGrid, OptionsChangeTheLegend) {
  EXPECT_EQ(rows_of(read("#P=\nT-.\n", {.one_way = {"="}, .passable = {"P-"}})), "#.-|#..|");
  EXPECT_EQ(rows_of(read("#P=\nT..\n", {.solid = {"T", "="}})), "..#|#..|");
  EXPECT_EQ(rows_of(read("0,1,2\n3,3,1\n", {.solid = {"0", "3"}, .one_way = {"2"}})), "#.-|##.|");
  EXPECT_TRUE(read("0,-1\n-1,4\n", {.passable = {"0"}}).warnings.empty());
  EXPECT_TRUE(fails("0,1\n", "\"walls\" is not one", {.solid = {"walls"}}));
}

TEST_F(PlainGrid, TilesNamesLoseNoRow) {
  for (const char* text :
       {"wall,wall,wall\n3,-1,3\n3,3,3\n", "left,top,right\n3,-1,3\n3,3,3\n",
        "3,3,3\nrock,-1,rock\n3,3,3\n", "a,3,a\n3,-1,3\n3,3,x\n",
        "3,3,3\n3,-1,3\nmossy brick,cracked stone,wooden plank\n",
        "wall,wall,wall\nwall,air,wall\nwall,wall,wall\n",
        "Level 1\nwall,wall,wall\n1,0,1\n1,1,1\n", "wall;wall;wall;\n;;;\n3;-1;3;\n3;3;3;\n",
        "wall\twall\twall\n3\t-1\t3\n3\t3\t3\n", "wall, wall, wall\n3, -1, 3\n  \n3, 3, 3\n",
        // These have no names, though they look alike.
        "col1,col2,col3\n3,3,3\n3,-1,3\n3,3,3\n", "left,middle,right\n1,1,1\n1,0,1\n1,1,1\n",
        "3,0;3,0;3,0\n3,0;-1,0;3,0\n3,0;3,0;3,0\n",
        "3,3,3\n3,-1,3\n3,3,3\nDrawn by hand, on Monday, with care\n"}) {
    EXPECT_EQ(rows_of(read(text)), "###|#.#|###|") << text;
  }
}

TEST_F(PlainGrid, TilesNamesCanBeLookedUpAndNamedInOptions) {
  const std::string text = "Coin,one_way,-1\nwall,3,wall\n";
  const Level2 map = read(text);
  EXPECT_EQ(rows_of(map), "#-.|###|");
  EXPECT_EQ(map.tile_info(map.layers[0].tile({0, 0}))->name, "Coin");
  EXPECT_FALSE(map.tile_info(map.layers[0].tile({2, 0})) || map.sprite(map.layers[0], {0, 0}));
  EXPECT_NE(map.warnings.at(0).find("the tiles \"Coin\" were taken as solid"), std::string::npos);
  EXPECT_EQ(map.rules.at(0).reason, "by default: 3, \"Coin\", \"wall\"");
  EXPECT_EQ(map.rules.at(0).tiles, 4);
  EXPECT_EQ(rows_of(read(text, {.passable = {"coin", "3"}})), ".-.|#.#|");
  EXPECT_EQ(rows_of(read(text, {.solid = {"w*"}})), ".-.|#.#|");
  EXPECT_TRUE(fails(text, "no tile is named \"con\"", {.passable = {"con"}}));
}

TEST_F(PlainGrid, OtherFilesAreToldApart) {
  EXPECT_TRUE(fails("", "empty"));
  EXPECT_TRUE(fails("\x89PNG\r\n", "a PNG image"));
  EXPECT_TRUE(is_load_error(load_map(folder / "none.csv"), "none.csv", "no such file"));
  EXPECT_TRUE(is_map_file(write("a.txt", "# #\n###\n")));
  EXPECT_TRUE(is_map_file(write("a.json", R"({"height": 2, "layers": []})")));
  EXPECT_TRUE(is_map_file(write("a.xml", tmx(""))));
  EXPECT_FALSE(is_map_file(write("b.json", R"({"asset": {"version": "2.0"}})")));
  EXPECT_FALSE(is_map_file(write("b.txt", "# cube\nv 0 0 0\n")));
  EXPECT_FALSE(is_map_file(folder / "none"));
}

TEST_F(PlainGrid, DamageNeverCrashes) {
  for (const std::string& text :
       {moving_ai, std::string("Title\n####\n#/-#\n#. #\n"), std::string("wall,top,wall\n3,-1,x\n"),
        std::string("a;b;c\n1;0;\"2\"\n-1;;3,0\n")}) {
    expect_survives_damage("map", text);
  }
}

}  // namespace
}  // namespace surefoot::test
