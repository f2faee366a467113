#include <cstdio>
#include <vector>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  const Shape3 ramp = *make_ramp({.box = {{0, 0, 0}, {1, 1, 2}}});
  World3 first, world;
  const BodyId body = *first.add(ramp);
  std::vector<std::byte> bytes(first.store({}));
  first.store(bytes);

  const Shape3 spares[] = {ramp};  // Those that the world may not hold at the moment.
  if (const Status loaded = world.load(bytes, spares); !loaded) std::puts(loaded.error().message);

  const FileFormat format = {"MYGAMESV", 1};
  std::vector<std::byte> file(wrap_file(format, bytes, {}).value());
  wrap_file(format, bytes, file).value();
  const Result<FileContents> contents = unwrap_file(format, file);  // Has `bytes` and `version`.
  return world.contains(body) && contents && contents->bytes.size() == bytes.size() ? 0 : 1;
}
