// What the fuzz targets share. docs/testing.md says how to run them and how to add one.
#pragma once

#include <cmath>
#include <filesystem>
#include <string>
#include <string_view>

#include <surefoot/math.hpp>

namespace surefoot::fuzz {

/// Why the product refused an input. Empty if it took it.
using Verdict = std::string;

/// targets/NAME.cpp defines one of these as `fuzz_NAME`.
using Target = Verdict(std::string_view input);

/// Ends the program, as a crash would.
[[noreturn]] void report(std::string_view finding);

inline void expect(bool holds, const char* promise) {
  if (!holds) report(promise);
}

template <int D>
bool is_finite(Vec<D> v) {
  for (int axis = 0; axis < D; ++axis) {
    if (!std::isfinite(v[axis])) return false;
  }
  return true;
}

/// Writes a file into a folder of this process's own, from which the last input's files are gone.
std::filesystem::path write_input(std::string_view name, std::string_view bytes);

/// The same, but each line "--- other.ext" in `bytes` starts another file beside the first.
std::filesystem::path write_inputs(std::string_view name, std::string_view bytes);

/// Checks that a message is one line, which names `file` and is in our own words.
Verdict refusal_of(const std::filesystem::path& file, const std::string& message);

}  // namespace surefoot::fuzz
