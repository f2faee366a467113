#include "cli/program.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace surefoot::test {

namespace fs = std::filesystem;

ProgramTest::ProgramTest() {
  std::string name = (fs::temp_directory_path() / "surefoot-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  scratch_ = name;
  folder_ = scratch_ / "work";
  fs::create_directory(folder_);
}

ProgramTest::~ProgramTest() {
  std::error_code ignored;
  fs::remove_all(scratch_, ignored);
}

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
  std::vector<char*> argv(words.size() + 1);
  std::transform(words.begin(), words.end(), argv.begin(),
                 [](std::string& word) { return word.data(); });
  const fs::path out = out_file.empty() ? scratch_ / "out" : fs::path(out_file);
  const fs::path err = scratch_ / "err";

  const pid_t child = fork();
  if (child == 0) {
    const auto redirect = [](const fs::path& file, int stream) {
      const int opened = open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
      return opened >= 0 && dup2(opened, stream) == stream;
    };
    const rlimit cap = {memory_cap << 20, memory_cap << 20};
    const bool capped = memory_cap == 0 || !can_cap_memory() || setrlimit(RLIMIT_AS, &cap) == 0;
    if (capped && redirect(out, STDOUT_FILENO) && redirect(err, STDERR_FILENO) &&
        chdir(folder_.c_str()) == 0) {
      execv(argv[0], argv.data());
    }
    _exit(127);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child)
    throw std::runtime_error("cannot run " + program);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, out_file.empty() ? read(out) : "",
          read(err)};
}

app::JsonValue ProgramTest::json(Words arguments) {
  arguments.emplace_back("--json");
  const Output output = surefoot(arguments);
  EXPECT_EQ(output.exit_code, 0);
  EXPECT_EQ(output.err, "");
  return reports_.emplace_back(std::make_unique<app::JsonFile>(scratch_ / "out"))->root();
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

void ProgramTest::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
}

std::string ProgramTest::read(const fs::path& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
  return bytes.str();
}

Words ProgramTest::files() const {
  Words names;
  for (const auto& entry : fs::directory_iterator(folder_))
    names.push_back(entry.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace surefoot::test
