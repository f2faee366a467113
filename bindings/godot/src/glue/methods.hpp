// Lets Godot call C++ functions, both with typed pointers and with Variants.
#pragma once

#include <functional>
#include <vector>

#include "glue/objects.hpp"

namespace surefoot::godot {

// The type of a parameter, a result or a property.
struct TypeInfo {
  GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_NIL;
  const char* class_name = "";
  bool is_void = false;
};

template <class T>
constexpr TypeInfo type_info() {
  if constexpr (std::is_void_v<T>) {
    return {.is_void = true};
  } else if constexpr (std::is_base_of_v<Handle, T>) {
    return {Handle::variant_type, T::class_name};
  } else {
    return {variant_type_of<T>};
  }
}

struct Method {
  TypeInfo result;
  std::vector<TypeInfo> parameters;
  std::vector<Variant> defaults;  // Of the last parameters.

  Method() = default;
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  virtual void call_typed(void* self, const void* const* arguments, void* returned) const = 0;
  // The arguments have the parameters' types.
  virtual Variant call(void* self, const Variant* arguments) const = 0;
};

// `function` takes a `Self&` first, unless `Self` is void. An object must be passed as a Variant,
// since only that shows whether it has been freed.
template <class Self, class Function, class R, class... Parameters>
class BoundMethod final : public Method {
 public:
  explicit BoundMethod(Function function) : function_(std::move(function)) {
    static_assert((!std::is_base_of_v<Handle, Parameters> && ...));
    result = type_info<R>();
    parameters = {type_info<Parameters>()...};
  }

  void call_typed(void* self, const void* const* arguments, void* returned) const override {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      const auto run = [&] {
        return invoke(self, *static_cast<const Parameters*>(arguments[I])...);
      };
      if constexpr (std::is_void_v<R>) {
        run();
      } else {
        R value = run();
        if (returned != nullptr) *static_cast<R*>(returned) = std::move(value);
      }
    }(std::index_sequence_for<Parameters...>());
  }

  Variant call(void* self, const Variant* arguments) const override {
    return [&]<std::size_t... I>(std::index_sequence<I...>) -> Variant {
      if constexpr (std::is_void_v<R>) {
        invoke(self, unwrapped<Parameters>(arguments[I])...);
        return {};
      } else {
        return wrapped(invoke(self, unwrapped<Parameters>(arguments[I])...));
      }
    }(std::index_sequence_for<Parameters...>());
  }

 private:
  template <class T>
  static T unwrapped(const Variant& value) {
    if constexpr (std::is_same_v<T, Variant>) {
      return value;
    } else {
      return value.get<T>();
    }
  }

  template <class T>
  static Variant wrapped(const T& value) {
    if constexpr (std::is_base_of_v<Handle, T>) {
      if (!value) return {};
    }
    return value;
  }

  R invoke([[maybe_unused]] void* self, const Parameters&... arguments) const {
    if constexpr (std::is_void_v<Self>) {
      return function_(arguments...);
    } else {
      return std::invoke(function_, *static_cast<Self*>(self), arguments...);
    }
  }

  Function function_;
};

// `Binding<Self, F>::Type` binds a member function, a static function or a lambda of type `F`.
template <class Self, class F>
struct Binding {
  template <class R, class... P>
  static BoundMethod<Self, F, R, std::decay_t<P>...> of_lambda(R (F::*)(Self&, P...) const);
  using Type = decltype(of_lambda(&F::operator()));
};
template <class Self, class R, class... P>
struct Binding<Self, R (Self::*)(P...)> {
  using Type = BoundMethod<Self, R (Self::*)(P...), R, std::decay_t<P>...>;
};
template <class Self, class R, class... P>
struct Binding<Self, R (Self::*)(P...) const> {
  using Type = BoundMethod<Self, R (Self::*)(P...) const, R, std::decay_t<P>...>;
};
template <class Self, class R, class... P>
struct Binding<Self, R (*)(P...)> {
  using Type = BoundMethod<void, R (*)(P...), R, std::decay_t<P>...>;
};

}  // namespace surefoot::godot
