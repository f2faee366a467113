// The calls on a world whose results point into it, or whose settings hold a list.
#include "arrays.hpp"
#include "call.hpp"
#include "methods.hpp"
#include "module.hpp"
#include "pool.hpp"
#include "records.hpp"

namespace surefoot::python {
namespace {

template <class World, sft_status (*Collect)(World*, sft_events*)>
nb::object collect_events(nb::handle self) {
  Call call;
  sft_events events = {};
  const sft_status status = Collect(call.write<World>(self, "self"), &events);
  const std::vector<sft_event> copies(events.list, events.list + events.count);
  call.finish(status);
  nb::object list = nb::module_::import_("surefoot._events").attr("Events")();
  for (const sft_event& event : copies) list.attr("append")(to_python(event));
  list.attr("complete") = events.complete;
  return list;
}

template <class World, sft_status (*Collect)(World*, sft_events*)>
void bind_world() {
  const nb::handle type = class_of<World>();
  add_method(type, "collect_events", "def collect_events(self) -> surefoot.Events",
             "What entered and left triggers, and began and ended contacts, since the last call.",
             collect_events<World, Collect>);
  add_method(
      type, "__contains__", "def __contains__(self, body: typing.SupportsIndex) -> bool",
      "The same as `contains`.",
      [](nb::handle self, nb::handle body) { return self.attr("contains")(body); },
      required("body"));
}

nb::object own_nav_mesh(nb::handle self) {
  const Call call;
  const Object& world = object_of<sft3_world>(self, "self");
  nb::object mesh = wrap(sft3_world_nav_mesh(static_cast<sft3_world*>(world.pointer.get())),
                         sft3_nav_mesh_destroy, self);
  object_of<sft3_nav_mesh>(mesh, "mesh").users = world.users;
  return mesh;
}

nb::object build_nav_mesh(nb::handle self, nb::handle settings, nb::handle materials,
                          nb::handle pool, const nb::kwargs& keywords) {
  Call call;
  auto def = default_of<sft3_nav_settings>();
  change(def, settings, "settings", keywords);
  const auto numbers =
      materials.is_none() ? List<uint32_t>() : List<uint32_t>(materials, "materials", Access::copy);
  def.materials = numbers.data();
  def.material_count = numbers.size();
  sft_pool* const threads = pool_of(pool);
  const auto* const world = call.read<sft3_world>(self, "self");
  sft3_nav_mesh* mesh = nullptr;
  call.release_gil();
  call.finish(sft3_build_nav_mesh(world, &def, threads, &mesh));
  return wrap(mesh, sft3_nav_mesh_destroy);
}

}  // namespace

void bind_worlds() {
  bind_world<sft2_world, sft2_collect_events>();
  bind_world<sft3_world, sft3_collect_events>();
  add_property(class_of<sft3_world>(), "nav_mesh", "def nav_mesh(self) -> NavMesh",
               "The world's own mesh. Agents see each change to it, and snapshots hold it.",
               own_nav_mesh);
  const std::string signature =
      std::string(
          "def build_nav_mesh(self, settings: NavSettings | None = None, "
          "materials: numpy.typing.ArrayLike | None = None, pool: Pool | None = None, *, ") +
      record_of<sft3_nav_settings>.keywords + ") -> NavMesh";
  add_method(class_of<sft3_world>(), "build_nav_mesh", signature.c_str(),
             "Builds a mesh from the bodies that block the character, as they stand now. "
             "`materials` lists up to 62 that can be given a cost.",
             build_nav_mesh, optional("settings"), optional("materials"), optional("pool"),
             nb::arg("keywords"));
}

}  // namespace surefoot::python
