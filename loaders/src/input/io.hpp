// Brings the file-reading library in io/ into the loaders' namespace, and turns its exceptions into
// the `LoadError` that public calls return.
#pragma once

#include <new>

#include <surefoot/load_error.hpp>

#include "io/bounds.hpp"
#include "io/encoding.hpp"
#include "io/error.hpp"
#include "io/file.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

namespace surefoot::loaders {

using namespace io;

// "`file`: `cause`", safe to print.
inline LoadError error_in(const std::filesystem::path& file, std::string_view cause) {
  return {printable(fmt::format("{}: {}", to_utf8(file), cause))};
}

// Runs `read`, and turns any exception into a `LoadError` that names `file`.
template <class T, class Read>
Loaded<T> catch_errors(const std::filesystem::path& file, Read read) {
  try {
    return read();
  } catch (const std::bad_alloc&) {
    return error_in(file, "there is not enough memory to read it");
  } catch (const std::exception& exception) {
    return error_in(file, exception.what());
  }
}

}  // namespace surefoot::loaders
