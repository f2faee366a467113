#include "glue/connection.hpp"

#include <engine_classes.hpp>

namespace surefoot::godot {

Connection::Connection(Handle source, const char* signal, std::function<void(Handle)> receive)
    : source_(source.id()), signal_(signal), receive_(std::move(receive)) {
  gd::Object{source}.connect(signal, callable(), 0);
}

Connection::~Connection() { object_of<gd::Object>(source_).disconnect(signal_, callable()); }

Callable Connection::callable() {
  GDExtensionCallableCustomInfo2 info = {};
  info.callable_userdata = this;
  info.token = library;
  info.call_func = [](void* self, const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                      GDExtensionVariantPtr /*result*/, GDExtensionCallError* error) {
    error->error = GDEXTENSION_CALL_OK;
    static_cast<Connection*>(self)->receive_(
        count > 0 ? object_in(*static_cast<const Variant*>(arguments[0])) : Handle{});
  };
  Callable made;
  api.callable_custom_create2(&made, &info);
  return made;
}

}  // namespace surefoot::godot
