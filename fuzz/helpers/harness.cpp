#include "harness.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <vector>

namespace surefoot::fuzz {
namespace {

namespace fs = std::filesystem;

class InputFolder {
 public:
  InputFolder() { fs::create_directories(folder_); }
  InputFolder(const InputFolder&) = delete;
  InputFolder& operator=(const InputFolder&) = delete;

  ~InputFolder() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  void clear() {
    for (const fs::path& file : files_) fs::remove(file);
    files_.clear();
  }

  fs::path write(std::string_view name, std::string_view bytes) {
    std::ofstream stream(files_.emplace_back(folder_ / name), std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    expect(stream.flush().good(), "the input cannot be written to the temporary folder");
    return files_.back();
  }

 private:
  fs::path folder_ =
      fs::temp_directory_path() / ("surefoot-fuzz-" + std::to_string(std::random_device()()));
  std::vector<fs::path> files_;
};

InputFolder& input_folder() {
  static InputFolder folder;
  return folder;
}

// Such a name cannot lead out of the temporary folder.
bool is_safe_name(std::string_view name) {
  return !name.empty() && name.size() < 32 && name[0] != '.' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz.") == std::string_view::npos;
}

}  // namespace

void report(std::string_view finding) {
  std::fprintf(stderr, "FINDING: %.*s\n", static_cast<int>(finding.size()), finding.data());
  std::abort();
}

fs::path write_input(std::string_view name, std::string_view bytes) {
  input_folder().clear();
  return input_folder().write(name, bytes);
}

fs::path write_inputs(std::string_view name, std::string_view bytes) {
  constexpr std::string_view mark = "\n--- ";
  std::size_t end = bytes.find(mark);
  fs::path first = write_input(name, bytes.substr(0, end));
  while (end != std::string_view::npos) {
    bytes.remove_prefix(end + mark.size());
    const std::string_view other = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(other.size() + 1, bytes.size()));
    end = bytes.find(mark);
    if (is_safe_name(other)) input_folder().write(other, bytes.substr(0, end));
  }
  return first;
}

Verdict checked_error(const fs::path& file, const std::string& message) {
  const std::string lead = file.string() + ": ";
  const auto cause_starts = [&](const char* words) { return message.starts_with(lead + words); };
  const bool printable = std::none_of(message.begin(), message.end(), [](char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7f';
  });
  // These come from exceptions that nobody meant to throw.
  constexpr const char* leaked_prefixes[] = {
      "[json.",          "std::", "vector::", "map::", "basic_string", "cannot create std::",
      "filesystem error"};
  if (!message.starts_with(lead) || !printable ||
      std::any_of(std::begin(leaked_prefixes), std::end(leaked_prefixes), cause_starts)) {
    report("an unclear error message: " + message);
  }
  return message;
}

}  // namespace surefoot::fuzz
