#pragma once

#include "errors.hpp"

namespace surefoot::python {

// Null for None.
sft_pool* pool_of(nb::handle pool);

}  // namespace surefoot::python
