// For testing readers: a folder to write files into, and a way to damage them.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "support/random.hpp"

namespace surefoot::test {

class ScratchFiles : public testing::Test {
 protected:
  ScratchFiles() { std::filesystem::create_directories(folder); }

  ~ScratchFiles() override {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  std::filesystem::path write(const std::filesystem::path& name, const std::string& bytes) const {
    std::filesystem::create_directories((folder / name).parent_path());
    std::filesystem::remove(folder / name);  // Overwriting makes some file systems flush.
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
  }

  // Loading `name` must have failed, with a message that starts with the file and holds `cause`.
  template <class Loaded>
  testing::AssertionResult is_load_error(const Loaded& loaded, const std::string& name,
                                         const std::string& cause) const {
    if (loaded) return testing::AssertionFailure() << "it was read";
    const std::string& message = loaded.error().message;
    if (message.starts_with((folder / name).string() + ": ") &&
        message.find(cause) != std::string::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << message;
  }

  const std::filesystem::path folder = std::filesystem::temp_directory_path() /
                                       ("surefoot-test-" + std::to_string(std::random_device()()));
};

// Changes a few bytes at or after `from`, often to one that the file has elsewhere.
inline std::string mutated(const std::string& bytes, Random& random, std::size_t from = 0) {
  std::string changed = bytes;
  for (std::uint32_t left = 1 + random.below(3); left > 0; --left) {
    const char byte = random.chance(0.6) ? bytes[random.below(bytes.size())]
                                         : static_cast<char>(random.below(256));
    changed[from + random.below(bytes.size() - from)] = byte;
  }
  return changed;
}

}  // namespace surefoot::test
