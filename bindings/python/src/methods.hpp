// Adds functions to a class. They take plain Python objects and convert them themselves, so that
// an error names the argument. `signature` is what `help` and the type stub show.
#pragma once

#include "errors.hpp"

namespace surefoot::python {

inline auto required(const char* name) { return nb::arg(name).none(); }
// It is None if it is left out.
inline auto optional(const char* name) { return nb::arg(name).none() = nb::none(); }

// `scope` is a class or the module.
template <class Function, class... Arguments>
void add_static(nb::handle scope, const char* name, const char* signature, const char* doc,
                Function function, const Arguments&... arguments) {
  nb::cpp_function_def(std::move(function), nb::scope(scope), nb::name(name), nb::sig(signature),
                       doc, arguments...);
}

template <class Function, class... Arguments>
void add_method(nb::handle type, const char* name, const char* signature, const char* doc,
                Function function, const Arguments&... arguments) {
  add_static(type, name, signature, doc, std::move(function), nb::is_method(), arguments...);
}

template <class Function>
void add_property(nb::handle type, const char* name, const char* signature, const char* doc,
                  Function getter) {
  const nb::object function =
      nb::cpp_function(std::move(getter), nb::is_method(), nb::sig(signature), doc);
  const nb::handle property(reinterpret_cast<PyObject*>(&PyProperty_Type));
  type.attr(name) = property(function, nb::none(), nb::none(), doc);
}

}  // namespace surefoot::python
