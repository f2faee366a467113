// Raises Python's exceptions. Each function needs the GIL.
#pragma once

#include <string>

#include <nanobind/nanobind.h>
#include <surefoot/surefoot.h>

namespace surefoot::python {

namespace nb = nanobind;

// Raises the thread's last error of the C API.
[[noreturn]] void raise_status(sft_status status);
[[noreturn]] void raise_invalid(const std::string& message);
[[noreturn]] void raise_busy(const std::string& message);
// `wanted` follows "must be".
[[noreturn]] void raise_type(nb::handle value, const char* name, const std::string& wanted);
// The same if Python has just set a `TypeError`, which does not name the argument. Any other
// exception is passed on.
[[noreturn]] void raise_failed_conversion(nb::handle value, const char* name,
                                          const std::string& wanted);
[[noreturn]] void raise_keyword(nb::handle keyword, const char* known);

// A name or a message from a file, which may not be valid UTF-8.
nb::str decode(std::string_view text);

}  // namespace surefoot::python
