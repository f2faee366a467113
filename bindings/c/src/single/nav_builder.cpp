// Builds navigation meshes, if the library has Recast.
#include "navigation.hpp"

#if SFT_HAS_NAV_BUILDER
#include <surefoot/nav_builder.hpp>
#endif

using namespace surefoot;
using namespace surefoot::capi;

#if SFT_HAS_NAV_BUILDER

sft_status sft3_build_nav_mesh(const sft3_world* world, const sft3_nav_settings* settings,
                               sft_pool* pool, sft3_nav_mesh** mesh) {
  const sft3_nav_settings given = settings != nullptr ? *settings : sft3_default_nav_settings();
  if (!clear_output(mesh) || !non_null(world) ||
      !list_is_valid(given.materials, given.material_count)) {
    return null_argument();
  }
  if (const Error error = check_reserve(given)) return fail(error);
  NavSettings converted = {
      {}, given.jump, given.speed, given.max_drop, {given.materials, given.material_count}};
  if (const Error error = from_c<3>(given.character, converted.character)) return fail(error);
  return return_mesh(build_nav_mesh(*world, converted, {.executor = executor_of(pool)}), mesh);
}

sft_status sft3_rebuild_nav_mesh(sft3_nav_mesh* mesh, const sft3_world* world, sft3_box changed,
                                 sft_pool* pool) {
  if (!non_null(mesh, world)) return null_argument();
  return status_of(
      rebuild_nav_mesh(mesh->get(), *world, from_c(changed), {.executor = executor_of(pool)}));
}

#else

constexpr Error no_nav_builder = {ErrorCode::unsupported,
                                  "this build has no Recast: bake the level with --navigation"};

sft_status sft3_build_nav_mesh(const sft3_world*, const sft3_nav_settings*, sft_pool*,
                               sft3_nav_mesh** mesh) {
  return clear_output(mesh) ? fail(no_nav_builder) : null_argument();
}

sft_status sft3_rebuild_nav_mesh(sft3_nav_mesh*, const sft3_world*, sft3_box, sft_pool*) {
  return fail(no_nav_builder);
}

#endif
