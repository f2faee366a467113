#include "cli/program.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "support/virtual_display.hpp"

namespace surefoot::test {

namespace fs = std::filesystem;

bool ProgramTest::can_cap_memory() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return false;
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  return false;
#endif
#endif
  return true;
}

Output ProgramTest::start(const std::string& program, const Words& arguments,
                          const std::string& out_file) {
  Words words = {(fs::path(PROGRAMS_FOLDER) / program).string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  Process process(words, "", folder, [&] {
    const rlimit cap = {memory_cap << 20, memory_cap << 20};
    return (memory_cap == 0 || !can_cap_memory() || setrlimit(RLIMIT_AS, &cap) == 0) &&
           (out_file.empty() || dup2(open(out_file.c_str(), O_WRONLY), STDOUT_FILENO) >= 0);
  });
  return {process.wait(std::chrono::hours(1)), process.out(), process.err()};
}

app::JsonValue ProgramTest::json(Words arguments) {
  arguments.emplace_back("--json");
  const Output output = surefoot(arguments);
  EXPECT_EQ(output.exit_code, 0);
  EXPECT_EQ(output.err, "");
  return reports_.emplace_back(output.out, io::JsonLimits{32, SIZE_MAX, true}).root();
}

void ProgramTest::expect_failure(const Words& arguments, int exit_code, const Words& said) {
  SCOPED_TRACE(testing::PrintToString(arguments));
  const Output output = surefoot(arguments);
  EXPECT_EQ(output.exit_code, exit_code) << output.err;
  EXPECT_EQ(output.out, "");
  for (const std::string& words : said) {
    EXPECT_NE(output.err.find(words), std::string::npos) << words << " is not in: " << output.err;
  }
}

std::string ProgramTest::read(const fs::path& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(folder / name, std::ios::binary).rdbuf();
  return bytes.str();
}

Words ProgramTest::files() const {
  Words names;
  for (const auto& entry : fs::directory_iterator(folder)) names.push_back(entry.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace surefoot::test
