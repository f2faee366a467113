// Whatever a file names is read only if it is a regular local file.
#include <sys/stat.h>

#include "cli/program.hpp"

namespace surefoot::test {
namespace {

namespace fs = std::filesystem;

// A kind of file reference: `text` has an @ where the name goes, and `valid` is a valid target's
// contents.
struct Referrer {
  const char *title, *command, *file, *text, *valid;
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

  void expect_rejected(const std::string& name, const std::string& cause) {
    expect_failure(naming(name), 1, {GetParam().file, cause});
  }
};

TEST_P(References, AreReadOnlyIfRegular) {
  write("regular", GetParam().valid);
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);  // Opening it would wait for ever.
  fs::create_directory(folder / "folder");
  for (const std::string name : {"regular", "pipe", "folder"}) {
    fs::create_symlink(name, folder / ("to-" + name));
  }
  fs::create_symlink("/dev/null", folder / "to-device");
  fs::create_symlink("to-itself", folder / "to-itself");

  for (const char* name : {"regular", "to-regular"}) EXPECT_EQ(surefoot(naming(name)).exit_code, 0);
  for (const char* name : {"pipe", "to-pipe", "/dev/null", "to-device"}) {
    expect_rejected(name, "is not a regular file");
  }
  for (const char* name : {"folder", "to-folder"}) expect_rejected(name, "is a folder");
  expect_rejected("to-itself", "cannot be opened");
}

TEST_P(References, AreNeverAddresses) {
  // Each name would lead to a valid file here if it were taken as a path.
  write("scheme:/folder/regular", GetParam().valid);
  write("regular", GetParam().valid);
  const std::string here = (folder / "regular").string();
  for (const std::string& name :
       {std::string("scheme://folder/regular"), "file://" + here, "/" + here, R"(\\)" + here}) {
    expect_rejected(name, "only local files are read");
  }
}

TEST_P(References, HaveLimitsOfLength) {
  write("regular", GetParam().valid);
  std::string winding;
  for (int i = 0; i < 300; ++i) winding += "./";
  expect_rejected(winding + "regular", "more parts than the limit of 256");
  expect_rejected(std::string(5000, 'a'), "longer than the limit of 4096 bytes");
}

INSTANTIATE_TEST_SUITE_P(Each, References, testing::ValuesIn(referrers));

}  // namespace
}  // namespace surefoot::test
