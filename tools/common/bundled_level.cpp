// The bundled levels are found relative to the executable, so an installation may be moved.
#include <array>
#include <cstdint>

#if defined(_WIN32)
#define NOMINMAX
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include "common/level.hpp"

namespace surefoot::app {
namespace {

// The executable's path, or empty if the system does not give it.
std::filesystem::path program_file() {
#if defined(_WIN32)
  std::array<wchar_t, 32'768> name = {};
  GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size()));
#elif defined(__APPLE__)
  std::array<char, 4096> name = {};
  auto size = static_cast<std::uint32_t>(name.size());
  _NSGetExecutablePath(name.data(), &size);
#else
  const std::array name = std::to_array("/proc/self/exe");
#endif
  std::error_code ignored;
  return std::filesystem::canonical(name.data(), ignored);
}

}  // namespace

std::filesystem::path bundled_level(std::string_view name) {
  const std::filesystem::path folder = program_file().parent_path() / LEVELS_FROM_PROGRAMS;
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(folder, error);
  return (error ? folder : real) / name;
}

}  // namespace surefoot::app
