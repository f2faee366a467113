// Whatever a file names is read only if it is a regular local file.
#include <sys/stat.h>

#include "cli/program.hpp"

namespace surefoot::test {
namespace {

namespace fs = std::filesystem;

// A kind of reference: `text` has an @ where the name goes, and `sound` is what it may name.
struct Referrer {
  const char *title, *command, *file, *text, *sound;
};

std::ostream& operator<<(std::ostream& out, const Referrer& referrer) {
  return out << referrer.title;
}

constexpr Referrer referrers[] = {
    {"buffer", "info", "level.gltf",
     R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "@", "byteLength": 12}],
         "bufferViews": [{"buffer": 0, "byteLength": 12}],
         "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
         "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})",
     "three points"},
    {"tileset", "info", "map.tmj",
     R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"source": "@"}]})",
     "<tileset name='a'/>"},
    {"template", "info", "map.tmj",
     R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
         "layers": [{"type": "objectgroup", "objects": [{"template": "@"}]}]})",
     "<template><object name='a'/></template>"},
    {"level", "run", "scenario.json", R"({"level": "@"})", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"},
    {"map", "run", "scenario.json", R"({"dimensions": 2, "level": "@"})", "#.\n##\n"}};

class References : public ProgramTest, public testing::WithParamInterface<Referrer> {
 protected:
  Words naming(const std::string& name) {
    std::string text = GetParam().text;
    write(GetParam().file, text.replace(text.find('@'), 1, name));
    return {GetParam().command, GetParam().file};
  }

  void expect_refused(const std::string& name, const std::string& cause) {
    expect_refusal(naming(name), 1, {GetParam().file, cause});
  }
};

TEST_P(References, AreReadOnlyIfRegular) {
  write("regular", GetParam().sound);
  ASSERT_EQ(mkfifo((folder() / "pipe").c_str(), 0600), 0);  // Opening it would wait for ever.
  fs::create_directory(folder() / "folder");
  for (const std::string name : {"regular", "pipe", "folder"}) {
    fs::create_symlink(name, folder() / ("to-" + name));
  }
  fs::create_symlink("/dev/null", folder() / "to-device");
  fs::create_symlink("to-itself", folder() / "to-itself");

  for (const char* name : {"regular", "to-regular"}) EXPECT_EQ(surefoot(naming(name)).exit_code, 0);
  for (const char* name : {"pipe", "to-pipe", "/dev/null", "to-device"}) {
    expect_refused(name, "is not a regular file");
  }
  for (const char* name : {"folder", "to-folder"}) expect_refused(name, "is a folder");
  expect_refused("to-itself", "cannot be opened");
}

TEST_P(References, AreNeverAddresses) {
  // Each would lead to a sound file here if it were taken as a path.
  write("scheme:/folder/regular", GetParam().sound);
  write("regular", GetParam().sound);
  const std::string here = (folder() / "regular").string();
  for (const std::string& name :
       {std::string("scheme://folder/regular"), "file://" + here, "/" + here, R"(\\)" + here}) {
    expect_refused(name, "only local files are read");
  }
}

TEST_P(References, HaveLimitsOfLength) {
  write("regular", GetParam().sound);
  std::string winding;
  for (int i = 0; i < 300; ++i) winding += "./";
  expect_refused(winding + "regular", "more parts than the limit of 256");
  expect_refused(std::string(5000, 'a'), "longer than the limit of 4096 bytes");
}

INSTANTIATE_TEST_SUITE_P(Each, References, testing::ValuesIn(referrers));

}  // namespace
}  // namespace surefoot::test
