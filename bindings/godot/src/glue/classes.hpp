// Registers C++ classes with Godot, with their help for the editor.
#pragma once

#include <memory>
#include <string>

#include "glue/methods.hpp"

namespace surefoot::godot {

struct Parameter {
  const char* name;
  Variant fallback = {};  // Nil if the parameter is required.
};

// How the inspector shows a property. The kinds are Godot's PROPERTY_HINT_ constants.
struct Hint {
  enum Kind : std::uint8_t { none = 0, range = 1, choice = 2, layers_2d = 8, layers_3d = 11 };
  Kind kind = none;
  std::string text = {};
};

// The part of `ClassBuilder` that is the same for every class. Help is in Godot's BBCode.
class ClassRecord {
 public:
  ClassRecord(const char* name, const char* parent, const char* help,
              const GDExtensionClassCreationInfo5& info);
  ~ClassRecord();
  ClassRecord(const ClassRecord&) = delete;
  ClassRecord& operator=(const ClassRecord&) = delete;

  // Without help, a method is left out of the editor's reference.
  void add_method(const std::string& name, std::unique_ptr<Method> method, bool is_static,
                  const std::vector<Parameter>& parameters, const std::string& help);
  // Its methods are `set_NAME` and `get_NAME`.
  void add_property(const std::string& name, TypeInfo type, const Hint& hint, const char* help);
  void add_group(const char* title, const char* prefix, bool is_subgroup);
  void add_constant(const char* enumeration, const char* name, std::int64_t value,
                    const char* help);
  void add_signal(const char* name, const std::vector<std::pair<const char*, TypeInfo>>& parameters,
                  const char* help);

  // The class's page of the editor's reference, in XML.
  std::string help() const;

 private:
  StringName name_;
  std::vector<std::unique_ptr<Method>> methods_;
  std::string introduction_, method_help_, property_help_, signal_help_, constant_help_;
};

// In the order in which they were registered. Clearing it unregisters them.
std::vector<std::unique_ptr<ClassRecord>>& registered_classes();

// Tells the instances of one class from those of the others.
template <class T>
inline char class_token = 0;

// Null unless the object is one of our class `T`.
template <class T>
T* instance_of(Handle object) {
  if (!object) return nullptr;
  return static_cast<T*>(api.object_get_instance_binding(object.pointer, &class_token<T>, nullptr));
}

// A pointer to an object of our class `T`; for use in a `Ref`.
template <class T>
struct Instance : Handle {
  static constexpr const char* class_name = T::class_name;
  T* operator->() const { return instance_of<T>(*this); }
};

// `T` has a `class_name`, a type `Base` for Godot's class, and a constructor that takes a `Base`.
// It may have `notify(what)` and `configuration_warnings()`.
template <class T>
class ClassBuilder {
 public:
  explicit ClassBuilder(const char* help)
      : record(*registered_classes().emplace_back(std::make_unique<ClassRecord>(
            T::class_name, T::Base::class_name, help, creation_info()))) {}

  template <class F>
  void method(const std::string& name, F function, const std::vector<Parameter>& parameters,
              const std::string& help) {
    record.add_method(name, std::make_unique<typename Binding<T, F>::Type>(std::move(function)),
                      std::is_pointer_v<F>, parameters, help);
  }

  template <class Get, class Set>
  void property(const std::string& name, Get get, Set set, const Hint& hint, const char* help) {
    method("get_" + name, std::move(get), {}, "");
    method("set_" + name, std::move(set), {{"value"}}, "");
    record.add_property(name, type_info<std::invoke_result_t<Get, T&>>(), hint, help);
  }

  ClassRecord& record;

 private:
  static GDExtensionObjectPtr create(void* /*class_data*/, GDExtensionBool should_notify) {
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks = {};
    const StringName name = T::class_name, parent = T::Base::class_name;
    typename T::Base object;
    object.pointer = api.classdb_construct_object2(&parent);
    T* const instance = new T(object);
    api.object_set_instance(object.pointer, &name, instance);
    api.object_set_instance_binding(object.pointer, &class_token<T>, instance, &no_callbacks);
    if (should_notify != 0) object.notification(T::Base::notification_postinitialize, false);
    return object.pointer;
  }

  static GDExtensionClassCallVirtual find_virtual(void* /*class_data*/,
                                                  GDExtensionConstStringNamePtr name,
                                                  std::uint32_t /*hash*/) {
    if (*static_cast<const StringName*>(name) != "_get_configuration_warnings") return nullptr;
    return [](void* self, const GDExtensionConstTypePtr* /*arguments*/, void* result) {
      *static_cast<Packed<String>*>(result) = static_cast<T*>(self)->configuration_warnings();
    };
  }

  static GDExtensionClassCreationInfo5 creation_info() {
    GDExtensionClassCreationInfo5 info = {};
    info.is_exposed = 1;
    info.create_instance_func = create;
    info.free_instance_func = [](void* /*class_data*/, void* self) {
      delete static_cast<T*>(self);
    };
    if constexpr (requires { &T::notify; }) {
      info.notification_func = [](void* self, std::int32_t what, GDExtensionBool /*reversed*/) {
        static_cast<T*>(self)->notify(what);
      };
    }
    if constexpr (requires { &T::configuration_warnings; }) info.get_virtual_func = find_virtual;
    return info;
  }
};

}  // namespace surefoot::godot
