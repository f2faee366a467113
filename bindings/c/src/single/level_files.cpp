// Reads a file by baking it in memory.
#include "handles.hpp"

#if SFT_HAS_LOADERS
#include <surefoot/loaders.hpp>
#endif

using namespace surefoot;
using namespace surefoot::capi;

#if SFT_HAS_LOADERS

namespace {

std::filesystem::path path_of(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

std::vector<std::string> names_of(const char* const* names) {
  std::vector<std::string> list;
  for (; names != nullptr && *names != nullptr; ++names) list.emplace_back(*names);
  return list;
}

}  // namespace

sft_status sft2_load_level(const char* file, const sft2_level_options* options,
                           sft2_level** level) {
  if (!clear_output(level) || !non_null(file)) return null_argument();
  const auto [pixels, solid, one_way, passable, level_name, reserved] =
      options != nullptr ? *options : sft2_level_options{};
  const auto bytes = bake_map(path_of(file), {.units = pixels ? MapUnits::pixels : MapUnits::tiles,
                                              .solid = names_of(solid),
                                              .one_way = names_of(one_way),
                                              .passable = names_of(passable),
                                              .level = level_name != nullptr ? level_name : ""});
  return bytes ? sft2_open_baked(bytes->data(), bytes->size(), level)
               : bad_file(bytes.error().message);
}

sft_status sft3_load_level(const char* file, const sft3_level_options* options,
                           sft3_level** level) {
  if (!clear_output(level) || !non_null(file)) return null_argument();
  const auto [scale, z_up, skip, separate, ignore_name_hints, ignore_physics, reserved] =
      options != nullptr ? *options : sft3_level_options{};
  const auto bytes = bake_level(
      path_of(file), {scale != 0 ? scale : 1, z_up ? UpAxis::z : UpAxis::y, names_of(skip),
                      names_of(separate), ignore_name_hints != 0, ignore_physics != 0});
  return bytes ? sft3_open_baked(bytes->data(), bytes->size(), level)
               : bad_file(bytes.error().message);
}

#else

constexpr Error no_loaders = {ErrorCode::unsupported,
                              "this build has no loaders: bake the level, and open its bytes"};

sft_status sft2_load_level(const char*, const sft2_level_options*, sft2_level** level) {
  return clear_output(level) ? fail(no_loaders) : null_argument();
}

sft_status sft3_load_level(const char*, const sft3_level_options*, sft3_level** level) {
  return clear_output(level) ? fail(no_loaders) : null_argument();
}

#endif
