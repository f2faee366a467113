#include "glue/objects.hpp"

#include <engine_classes.hpp>

namespace surefoot::godot {

Handle construct_object(const char* class_name) {
  const StringName name = class_name;
  const gd::Object object = {{api.classdb_construct_object2(&name)}};
  object.notification(gd::Object::notification_postinitialize, false);
  return object;
}

// Unlike `reference`, this also counts the first reference to a new object rightly.
void add_reference(Handle counted) { gd::RefCounted{{counted}}.init_ref(); }

void drop_reference(Handle counted) {
  if (gd::RefCounted{{counted}}.unreference()) api.object_destroy(counted.pointer);
}

GDExtensionMethodBindPtr find_method(const char* class_name, const char* name,
                                     GDExtensionInt hash) {
  const StringName owner = class_name, method = name;
  return api.classdb_get_method_bind(&owner, &method, hash);
}

}  // namespace surefoot::godot
