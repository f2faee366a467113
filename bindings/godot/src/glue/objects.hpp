// Pointers to Godot's objects, and calls of their methods. The generated classes build on this.
#pragma once

#include "glue/values.hpp"

namespace surefoot::godot {

// An instance ID. Unlike a pointer, it may be kept after its object is freed.
using ObjectId = std::uint64_t;

// A pointer to an object, which it does not keep alive.
struct Handle {
  static constexpr GDExtensionVariantType variant_type = GDEXTENSION_VARIANT_TYPE_OBJECT;

  GDExtensionObjectPtr pointer = nullptr;

  explicit operator bool() const { return pointer != nullptr; }
  ObjectId id() const { return pointer != nullptr ? api.object_get_instance_id(pointer) : 0; }

  // Null unless the object is a `T`, which is one of Godot's own classes.
  template <class T>
  T as() const {
    static void* const tag = find_class_tag(T::class_name);
    T cast;
    if (tag != nullptr) cast.pointer = api.object_cast_to(pointer, tag);
    return cast;
  }

 private:
  static void* find_class_tag(const StringName& name) { return api.classdb_get_class_tag(&name); }
};

// Null if the object has been freed. It must be a `T`.
template <class T = Handle>
T object_of(ObjectId id) {
  T object;
  object.pointer = api.object_get_instance_from_id(id);
  return object;
}

// Null unless it holds an object that is still alive.
inline Handle object_in(const Variant& value) {
  return value.type() == Handle::variant_type
             ? object_of(api.variant_get_object_instance_id(&value))
             : Handle{};
}

Handle construct_object(const char* class_name);
void add_reference(Handle counted);
void drop_reference(Handle counted);

// A reference to a RefCounted.
template <class T>
struct Ref : T {
  Ref() = default;
  explicit Ref(Handle counted) {
    this->pointer = counted.pointer;
    if (counted) add_reference(counted);
  }
  Ref(const Ref& other) : Ref(static_cast<const Handle&>(other)) {}
  Ref(Ref&& other) noexcept { std::swap(this->pointer, other.pointer); }
  Ref& operator=(Ref other) noexcept {
    std::swap(this->pointer, other.pointer);
    return *this;
  }
  ~Ref() {
    if (*this) drop_reference(*this);
  }

  static Ref make() { return Ref(construct_object(T::class_name)); }
};

template <class T>
T find_singleton() {
  static const T singleton = [] {
    const StringName name = T::class_name;
    T found;
    found.pointer = api.global_get_singleton(&name);
    return found;
  }();
  return singleton;
}

GDExtensionMethodBindPtr find_method(const char* class_name, const char* name, GDExtensionInt hash);

// Returns an empty value if the object is null, or if this build of Godot lacks the method.
template <class R, class... Arguments>
R call_method(GDExtensionMethodBindPtr method, Handle object, const Arguments&... arguments) {
  const void* const pointers[] = {&arguments..., nullptr};
  const bool can_call = method != nullptr && object;
  if constexpr (std::is_void_v<R>) {
    if (can_call)
      api.object_method_bind_ptrcall(method, object.pointer, std::data(pointers), nullptr);
  } else {
    R result = {};
    if (can_call)
      api.object_method_bind_ptrcall(method, object.pointer, std::data(pointers), &result);
    return result;
  }
}

}  // namespace surefoot::godot
