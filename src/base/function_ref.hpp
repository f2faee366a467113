#pragma once

#include <type_traits>

namespace surefoot::detail {

template <class Signature>
class FunctionRef;

// Refers to a lambda without owning it, so it is for parameters only.
template <class R, class... Arguments>
class FunctionRef<R(Arguments...)> {
 public:
  template <class F>
    requires(!std::is_same_v<F, FunctionRef> && std::is_invocable_r_v<R, const F&, Arguments...>)
  FunctionRef(const F& function)
      : object(&function), call([](const void* stored, Arguments... arguments) -> R {
          return (*static_cast<const F*>(stored))(arguments...);
        }) {}

  R operator()(Arguments... arguments) const { return call(object, arguments...); }

  // Public for the kernels, which must not call an inline function that other files share.
  const void* object;
  R (*call)(const void*, Arguments...);
};

}  // namespace surefoot::detail
