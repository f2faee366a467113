// Loads, stores and changes navigation meshes.
#include "navigation.hpp"

using namespace surefoot;
using namespace surefoot::capi;

namespace {

sft3_nav_settings c_nav_settings(const NavSettings& settings) {
  return {to_c(settings.character),
          settings.jump,
          settings.speed,
          settings.max_drop,
          settings.materials.data(),
          settings.materials.size(),
          {}};
}

sft_status return_nav_id(const Result<NavId>& added, sft_nav_id* id) {
  if (id != nullptr) *id = added ? added->number : 0;
  return status_of(added);
}

}  // namespace

sft3_nav_settings sft3_default_nav_settings() { return c_nav_settings({}); }

sft_status sft3_load_nav_mesh(const void* bytes, size_t size, sft3_nav_mesh** mesh) {
  if (!clear_output(mesh) || !list_is_valid(bytes, size)) return null_argument();
  return return_mesh(load_nav_mesh({static_cast<const std::byte*>(bytes), size}), mesh);
}

sft_status sft3_level_nav_mesh(const sft3_level* level, sft3_nav_mesh** mesh) {
  if (!clear_output(mesh) || !non_null(level)) return null_argument();
  for (size_t i = 0; const sft3_item* item = sft3_level_item(level, i); ++i) {
    if (item->kind == SFT_DATA && item->class_name == nav_mesh_class) {
      return sft3_load_nav_mesh(item->data, item->data_size, mesh);
    }
  }
  return fail({ErrorCode::bad_data, "the level has no navigation mesh: bake it with --navigation"});
}

sft_status sft3_copy_nav_mesh(const sft3_nav_mesh* mesh, sft3_nav_mesh** copy) {
  if (!clear_output(copy) || !non_null(mesh)) return null_argument();
  return return_mesh(mesh->get(), copy);
}

void sft3_nav_mesh_destroy(sft3_nav_mesh* mesh) {
  if (mesh != nullptr && !mesh->is_of_world()) delete mesh;
}

sft_status sft3_store_nav_mesh(const sft3_nav_mesh* mesh, void* bytes, size_t capacity,
                               size_t* size) {
  if (!non_null(mesh, size) || !list_is_valid(bytes, capacity)) return null_argument();
  *size = mesh->get().store({static_cast<std::byte*>(bytes), capacity});
  return SFT_OK;
}

sft_status sft3_get_nav_settings(const sft3_nav_mesh* mesh, sft3_nav_settings* settings) {
  if (!non_null(mesh, settings)) return null_argument();
  *settings = c_nav_settings(mesh->get().settings());
  return SFT_OK;
}

sft3_nav_zone sft3_default_nav_zone() {
  const NavZone zone;
  return {{zone.box.min, zone.box.max}, zone.heading, zone.cost, {}};
}

sft_status sft3_nav_add_zone(sft3_nav_mesh* mesh, const sft3_nav_zone* zone, sft_nav_id* id) {
  if (!non_null(mesh, zone)) return null_argument();
  if (const Error error = check_reserve(*zone)) return return_nav_id(error, id);
  return return_nav_id(mesh->get().add_zone({from_c(zone->box), zone->heading, zone->cost}), id);
}

sft_status sft3_nav_add_link(sft3_nav_mesh* mesh, const sft3_nav_link* link, sft_nav_id* id) {
  if (!non_null(mesh, link)) return null_argument();
  const Result<NavLink> given = from_c(*link);
  return return_nav_id(given ? mesh->get().add_link(*given) : given.error(), id);
}

sft_status sft3_nav_remove(sft3_nav_mesh* mesh, sft_nav_id id) {
  if (!non_null(mesh)) return null_argument();
  return status_of(mesh->get().remove({id}));
}

sft_status sft3_nav_set_material_cost(sft3_nav_mesh* mesh, uint32_t material, double cost) {
  if (!non_null(mesh)) return null_argument();
  return status_of(mesh->get().set_material_cost(material, cost));
}
