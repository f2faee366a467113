// What the fuzz targets share. docs/testing.md says how to run them and how to add one.
#pragma once

#include <cmath>
#include <filesystem>
#include <string>
#include <string_view>

#include <surefoot/math.hpp>

namespace surefoot::fuzz {

/// The error that an input caused. Empty if the input was accepted.
using Verdict = std::string;

/// targets/NAME.cpp defines one of these as `fuzz_NAME`.
using Target = Verdict(std::string_view input);

/// Ends the program, as a crash would.
[[noreturn]] void report(std::string_view finding);

inline void expect(bool holds, const char* failure) {
  if (!holds) report(failure);
}

template <int D>
bool is_finite(Vec<D> v) {
  for (int axis = 0; axis < D; ++axis) {
    if (!std::isfinite(v[axis])) return false;
  }
  return true;
}

/// Writes a file into this process's temporary folder, after removing the previous input's files.
std::filesystem::path write_input(std::string_view name, std::string_view bytes);

/// The same, but each line "--- other.ext" in `bytes` starts another file beside the first.
std::filesystem::path write_inputs(std::string_view name, std::string_view bytes);

/// Checks that an error message is one line, names `file`, and did not leak from another library.
Verdict checked_error(const std::filesystem::path& file, const std::string& message);

}  // namespace surefoot::fuzz
