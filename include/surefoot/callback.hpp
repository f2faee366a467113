/// A function value that never allocates.
#pragma once

#include <new>
#include <type_traits>

namespace surefoot {

template <class Signature>
class Callback;

/// Holds a copy of a function pointer, or of a lambda that captures up to six references or
/// numbers. Pass anything larger as `std::ref(object)`. The default is empty.
template <class R, class... Arguments>
class Callback<R(Arguments...)> {
 public:
  Callback() = default;

  template <class F>
    requires(!std::is_same_v<F, Callback> && std::is_invocable_r_v<R, const F&, Arguments...>)
  Callback(F function)
      : call_([](const void* stored, Arguments... arguments) -> R {
          return (*std::launder(static_cast<const F*>(stored)))(arguments...);
        }) {
    static_assert(sizeof(F) <= sizeof(storage_) && alignof(F) <= alignof(double) &&
                      std::is_trivially_copyable_v<F>,
                  "name this function object and pass it as std::ref(object)");
    ::new (static_cast<void*>(storage_)) F(function);
  }

  /// True unless it is empty.
  explicit operator bool() const { return call_ != nullptr; }
  R operator()(Arguments... arguments) const { return call_(storage_, arguments...); }

 private:
  R (*call_)(const void*, Arguments...) = nullptr;
  alignas(double) unsigned char storage_[48] = {};
};

}  // namespace surefoot
