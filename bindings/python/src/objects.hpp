// The Python objects that own a world, a shape or another object of the C API.
#pragma once

#include <memory>

#include "errors.hpp"

namespace surefoot::python {

struct Object {
  // A flow field's world, or the world that a navigation mesh is part of. It outlives `pointer`.
  nb::object world;
  std::shared_ptr<void> pointer;
  // The calls that are reading it, or -1 while one changes it. The GIL guards this.
  std::shared_ptr<int> users = std::make_shared<int>(0);
};

template <class T>
struct Handle : Object {};

template <class T>
nb::handle class_of() {
  return nb::type<Handle<T>>();
}

template <class T>
Object& object_of(nb::handle value, const char* name) {
  if (!value.type().is(class_of<T>()) || !nb::inst_ready(value)) {
    raise_type(value, name, std::string("a ") + nb::str(class_of<T>().attr("__name__")).c_str());
  }
  return *nb::inst_ptr<Handle<T>>(value);
}

template <class T>
nb::handle world_of(nb::handle self) {
  return object_of<T>(self, "self").world;
}

template <class T>
nb::object wrap(T* pointer, void (*destroy)(T*), nb::handle world = {}) {
  return nb::cast(Handle<T>{{nb::borrow(world), std::shared_ptr<T>(pointer, destroy)}});
}

// The classes are final, since the garbage collector could not see a cycle through `world`.
template <class T>
nb::class_<Handle<T>> bind_class(nb::module_& module, const char* name, const char* doc) {
  return {module, name, doc, nb::is_final(), nb::is_weak_referenceable()};
}

template <class T>
void bind_class(nb::module_& module, const char* name, const char* doc, T* (*create)(),
                void (*destroy)(T*)) {
  bind_class<T>(module, name, doc).def("__init__", [create, destroy](Handle<T>* self) {
    new (self) Handle<T>{{{}, std::shared_ptr<T>(create(), destroy)}};
  });
}

}  // namespace surefoot::python
