// Drops a file on a window as a file manager does, by the XDND protocol.
#pragma once

#include <filesystem>
#include <string>

namespace surefoot::test {

/// `window` is an X window's number. Returns whether it took the file.
bool drop_file(const std::string& display, unsigned long window, const std::filesystem::path& file);

}  // namespace surefoot::test
