// The parts of the module, in the order in which they are bound.
#pragma once

#include "errors.hpp"

namespace surefoot::python {

// These are generated.
void bind_types(nb::module_& module);
void bind_calls2();
void bind_calls3();

void bind_pool();
void bind_shapes();
void bind_worlds();
void bind_levels();

}  // namespace surefoot::python
