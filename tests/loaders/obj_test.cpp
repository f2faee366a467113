#include "loaders/level_files.hpp"

namespace surefoot::test {
namespace {

class Obj : public LevelFiles {
 protected:
  Obj() : LevelFiles("level.obj") {}

  const std::string points = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\n";
  const std::string triangle = points + "f 1 2 3\n";
  const Points triangle_corners = {{0, 0, 0}, {1.5, 0, 0}, {0, 2, 0}};
  const std::string yard = points +
                           "v 9 9 9\n"
                           "f 1 2 3\n"
                           "g lawn\nusemtl grass\nf 1 2 3\n"
                           "o Door.001\nusemtl Material #25\nf 1 2 4\n"
                           "o Big tree # a note\ng leaves green\nf 1 2 3\ng trunk\nf 1 2 3\n"
                           "o Door.001\nf 4 2 1\n";
};

std::string replaced(std::string text, char old, const std::string& fresh) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size()) {
    text.replace(at, 1, fresh);
  }
  return text;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST_F(Obj, KeepsEveryDigit) {
  const Level3 level =
      read("v 1000000.123456789 .8e-1 +5.\nv -1E+002 0 0 1\nv 0 1 0 .1 .2 .3\nf 1 2 3");
  EXPECT_EQ(corners(level.mesh), (Points{{1000000.123456789, 0.08, 5}, {-100, 0, 0}, {0, 1, 0}}));
}

TEST_F(Obj, ReadsTheSameHoweverItWasSaved) {
  const std::u16string wide(triangle.begin(), triangle.end());
  for (const std::string& text : {
           "\xef\xbb\xbf" + triangle,
           replaced(triangle, '\n', "\r\n"),
           replaced(triangle, '\n', "\r"),
           replaced(triangle, '\n', " # note \\\n\n  "),
           replaced(triangle, ' ', "\t"),
           replaced(triangle, ' ', " \\\r\n"),
           replaced(triangle, '.', ","),
           replaced(triangle, 'v', "V"),
           triangle + "\x1a",
           "# \xa9 Latin-1\n" + triangle,
           utf16(wide, false),
           utf16(wide, true),
           utf16(u"\ufeff" + wide, false),
           utf16(u"\ufeff" + wide, true),
           "mtllib C:\\missing\\\n" + triangle + "l 1 2\np 1\ns off\nvt 0 0\nvendor_data 7\n",
           points + "\xef\xbb\xbf" + "f 1/1 2//2 3/3/3\n",
           "f 1 2 3\n" + points,
           points + "f -3 -2 -1\nv 7 7 7\n",
       }) {
    EXPECT_EQ(corners(read(text).mesh), triangle_corners) << text;
  }
}

TEST_F(Obj, GivesNamesInUtf8) {
  EXPECT_EQ(read("o \x93T\xfcr\x80\x94\n" + triangle).object_names, Names{"“Tür€”"});
  // Mixed with UTF-8: a byte that Windows-1252 lacks, and two that only start a UTF-8 character.
  EXPECT_EQ(read("o 門\x81\xe9\x80ü\n" + triangle).object_names, Names{"門\ufffdé€ü"});
  EXPECT_EQ(read(triangle + "o ü\nf 1 2 3\n# \xc3").object_names.back(), "ü");
  EXPECT_EQ(read("o Tür€\n" + triangle).object_names, Names{"Tür€"});
  const std::u16string wide =
      u"\ufeffo 門\U0001f6aa\n" + std::u16string(triangle.begin(), triangle.end());
  EXPECT_EQ(read(utf16(wide, false)).object_names, Names{"門\U0001f6aa"});
}

TEST_F(Obj, NamesEachTriangle) {
  const Level3 level = read(yard);
  EXPECT_EQ(names_of(level.mesh.objects, level.object_names),
            (Names{"", "lawn", "Door.001", "Big tree", "Big tree", "Door.001"}));
  EXPECT_EQ(level.material_names, (Names{"", "grass", "Material #25"}));
  EXPECT_EQ(level.mesh.materials, (std::vector<std::uint32_t>{0, 1, 2, 2, 2, 2}));
}

TEST_F(Obj, SkipsAndSeparatesByObjectOrGroup) {
  const Level3 level = read(yard, {.skip = {"leaves", "l*n"}, .separate = {"Door*"}});
  EXPECT_EQ(names_of(level.mesh.objects, level.object_names), (Names{"", "Big tree"}));
  EXPECT_EQ(level.mesh.vertices, triangle_corners);
  ASSERT_EQ(level.parts.size(), 1);
  EXPECT_EQ(level.parts[0].name, "Door.001");
  EXPECT_EQ(corners(level.parts[0].mesh),
            (Points{{0, 0, 0}, {1.5, 0, 0}, {9, 9, 9}, {9, 9, 9}, {1.5, 0, 0}, {0, 0, 0}}));
  EXPECT_TRUE(read(yard, {.skip = {"*.0*1"}, .separate = {"Door.001"}}).parts.empty());
}

TEST_F(Obj, ReportsANameThatMatchesNothingAsATypo) {
  EXPECT_TRUE(fails(yard, R"(separate: no object is named "door.001"; did you mean "Door.001"?)",
                    {.separate = {"door.001"}}));
  EXPECT_TRUE(fails(yard, R"(did you mean "Door.001"?)", {.skip = {"Door"}}));
  EXPECT_TRUE(fails(yard, "end the name with *", {.skip = {"Fern"}}));
  EXPECT_EQ(read(yard, {.skip = {"Fern*", "law*awn"}}).mesh.triangles.size(), 6);
}

TEST_F(Obj, ScalesAndTurnsUpright) {
  EXPECT_EQ(corners(read("v 1 2 3\nv 1 0 0\nv 0 0 1\nf 1 2 3", {.scale = 2, .up = UpAxis::z}).mesh),
            (Points{{2, 6, -4}, {2, 0, 0}, {0, 2, 0}}));
  for (const double scale : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_TRUE(fails(triangle, "the scale must be a positive number", {.scale = scale}));
  }
  EXPECT_TRUE(fails(triangle, "line 2: a coordinate comes to", {.scale = 1e12}));
}

TEST_F(Obj, RejectsWithTheLineAndTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"f 1 2\n", "a face needs three vertices"},
      {"f 1 2 4\n", "there is no vertex 4: the file has 3"},
      {"f 1 2 0\n", "there is no vertex 0"},
      {"f 1 2 \\\n-4\n", "there is no vertex -4"},
      {"f 1 2 4294967297\n", "there is no vertex 4294967297"},
      {"f 1 2 2.5\n", "\"2.5\" is not a vertex number"},
      {"f 1/1 2/2 3", "the last corner, \"3\", is incomplete (the file ends here"},
      {"v 1 2\n", "a vertex needs three coordinates"},
      {"v 1 2 3x\n", "\"3x\" is not a number"},
      {"v 1 2 nan\n", "a coordinate comes to nan"},
      {"v 1 2 1e999\n", "\"1e999\" is out of the range"},
      {"v 1 2 1,000\n", "\"1,000\": the file's numbers have both commas and points"},
      {"v 1, 2, 3\n", "\"1,\" is not a number; separate numbers with spaces"},
      {"v1 2 3\n", "\"v1\" is not an OBJ statement"},
      {"<<<<<<< HEAD\n", "\"<<<<<<<\" is not an OBJ statement"},
      {"surf 0 1 0 1 1 2 3\n", "free-form surfaces are not read"},
      {"o " + std::string(5000, 'x') + "\n", "the name \"xxx"},
  };
  for (const auto& [line, cause] : cases) {
    EXPECT_TRUE(fails(points + line, "line 4: " + cause));
    EXPECT_TRUE(fails(replaced(points, '\n', "\r\n") + line, "line 4: " + cause));
  }
}

TEST_F(Obj, SaysWhatAFileIsInstead) {
  EXPECT_TRUE(fails("", "the file is empty"));
  EXPECT_TRUE(fails(points, "holds no triangles"));
  EXPECT_TRUE(fails("solid cube\nfacet normal 0 0 1\n", "an STL file"));
  EXPECT_TRUE(fails("version https://git-lfs.github.com/spec/v1\n", "Git LFS"));
  EXPECT_TRUE(fails(triangle + std::string(99, '\0'), "line 5, column 1: binary data"));
  EXPECT_TRUE(fails(utf16(u"\ufeffv 1 2 3", false) + "x", "UTF-16 text is cut short"));
  EXPECT_TRUE(fails(utf16(u"v 1 \xdc00 3", false), "not valid UTF-16"));
  EXPECT_TRUE(load_level(folder / "none.obj").error().message.ends_with("none.obj: no such file"));
  EXPECT_TRUE(load_level(folder).error().message.ends_with("is a folder, not a file"));
}

TEST_F(Obj, IsKnownByContentOrByExtension) {
  EXPECT_TRUE(load_level(write("level.GLB", "# a note\n" + triangle)));
  EXPECT_TRUE(load_level(write("LEVEL.OBJ", "units meters\n" + triangle)));
  EXPECT_FALSE(load_level(write("level.txt", "units meters\n" + triangle)));
}

TEST_F(Obj, RejectsAHugeFileUnread) {
  const std::filesystem::path file = write("huge.obj", triangle);
  std::filesystem::resize_file(file, std::uintmax_t{2001} << 20);
  EXPECT_TRUE(load_level(file).error().message.ends_with("larger than the limit of 2000 MiB"));
}

TEST_F(Obj, LoadsAsOneShapeWithoutItsParts) {
  const std::filesystem::path file = write("yard.obj", yard);
  EXPECT_EQ(load_mesh(file).value().bounds().max, (Vec3{9, 9, 9}));
  EXPECT_EQ(load_mesh(file, {.separate = {"Door*"}}).value().bounds().max, (Vec3{1.5, 2, 0}));
  EXPECT_TRUE(
      load_mesh(write("door.obj", "o Door\n" + triangle), {.skip = {"Door"}})
          .error()
          .message.ends_with("door.obj: there are no triangles to make a shape of: nothing blocks: "
                             "all geometry is ruled out (named in `skip`)"));
}

TEST_F(Obj, SurvivesDamage) {
  const std::string text = yard + "v 1 .5 0\nv 2 2 0\nf 1/1 2/2 -1/1 -2/1 \\\n3/1\n";
  for (std::size_t size = 0; size < text.size(); ++size)
    expect_error_or_valid(text.substr(0, size));
  expect_survives_mutation(text, 3000);
}

}  // namespace
}  // namespace surefoot::test
