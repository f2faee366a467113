// Drives a real window, as a user would, on an X server that belongs to the test. Needs Xvfb and
// xdotool. Whatever goes wrong with those is thrown, which fails the test.
#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace surefoot::test {

/// Polls until a condition holds. The limit allows for a machine under heavy load, and only ends a
/// test that has failed.
template <class Condition>
[[nodiscard]] bool eventually(const Condition& holds,
                              std::chrono::seconds limit = std::chrono::seconds(90)) {
  const auto end = std::chrono::steady_clock::now() + limit;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(15));
  }
  return true;
}

/// A child process. It ends with this object, or with the test's process if that dies first.
class Process {
 public:
  /// `words` are the program, which is looked for on the PATH, and its arguments. It sees only the
  /// X display `display`, or none if that is empty. `prepare` runs in the child.
  explicit Process(std::vector<std::string> words, const std::string& display = "",
                   const std::filesystem::path& folder = ".",
                   const std::function<bool()>& prepare = {}) {
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    if (out_ && err_) id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot run " + words[0]);
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"}) {
      unsetenv(name);
    }
    if (!display.empty()) setenv("DISPLAY", display.c_str(), 1);
    if (dup2(fileno(out_.get()), STDOUT_FILENO) >= 0 &&
        dup2(fileno(err_.get()), STDERR_FILENO) >= 0 && chdir(folder.c_str()) == 0 &&
        (!prepare || prepare())) {
      execvp(argv[0], argv.data());
    }
    std::perror(argv[0]);
    _exit(127);
  }

  ~Process() {
    if (!running()) return;
    kill(id_, SIGTERM);
    if (eventually([this] { return !running(); }, std::chrono::seconds(5))) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  bool running() {
    int status = 0;
    if (!exit_code_ && waitpid(id_, &status, WNOHANG) == id_) {
      exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return !exit_code_;
  }

  /// Waits for its end and gives the exit code: -1 if a signal ended it.
  int wait(std::chrono::seconds limit = std::chrono::seconds(90)) {
    if (!eventually([&] { return !running(); }, limit)) throw std::runtime_error("it does not end");
    return *exit_code_;
  }

  /// What it has written so far.
  [[nodiscard]] std::string out() const { return contents(out_); }
  [[nodiscard]] std::string err() const { return contents(err_); }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  using File = std::unique_ptr<std::FILE, Close>;

  static std::string contents(const File& file) {
    std::string text;
    char block[4096];
    while (true) {
      const ssize_t count =
          pread(fileno(file.get()), block, sizeof(block), static_cast<off_t>(text.size()));
      if (count <= 0) return text;
      text.append(block, static_cast<std::size_t>(count));
    }
  }

  File out_{std::tmpfile()}, err_{std::tmpfile()};
  pid_t id_ = -1;
  std::optional<int> exit_code_;
};

/// An X server with no window manager, and one program on it. Keys have X's names: "w", "Escape",
/// "F5", "shift", "ctrl+1". Buttons are 1 (left), 2, 3 (right), and 4 and 5 (wheel up and down).
class VirtualDisplay {
 public:
  explicit VirtualDisplay(int width = 1280, int height = 800)
      : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                 std::to_string(width) + "x" + std::to_string(height) + "x24"}) {
    // The server picks a free number, and writes it when it is ready.
    const auto ready = [this] { return server_.out().ends_with('\n'); };
    if (!eventually([&] { return ready() || !server_.running(); }) || !ready()) {
      throw std::runtime_error("Xvfb did not start: " + server_.err());
    }
    name_.append(":").append(std::to_string(std::stoi(server_.out())));
  }

  /// The value for DISPLAY.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Starts a program in place of the last one, without waiting for it.
  Process& start(const std::vector<std::string>& words, const std::filesystem::path& folder = ".") {
    window_.clear();
    return program_.emplace(words, name_, folder);
  }

  /// Starts a program, and waits until its window has the keyboard.
  Process& open(const std::vector<std::string>& words, const std::filesystem::path& folder = ".") {
    Process& program = start(words, folder);
    const auto has_window = [&] {
      Process search({"xdotool", "search", "--onlyvisible", "--name", "."}, name_);
      if (search.wait() == 0) window_ = search.out().substr(0, search.out().find('\n'));
      // A toolkit may replace its first window, and then this fails.
      return !window_.empty() &&
             Process({"xdotool", "windowfocus", "--sync", window_}, name_).wait() == 0;
    };
    if (!wait_until(has_window)) throw std::runtime_error("no window opened: " + program.err());
    return program;
  }

  /// Like `eventually`, but it gives up as soon as the program has ended.
  template <class Condition>
  [[nodiscard]] bool wait_until(const Condition& holds) {
    bool held = false;
    return eventually([&] {
             const bool running = program_->running();
             held = holds();
             return held || !running;
           }) &&
           held;
  }

  /// The window's title now.
  [[nodiscard]] std::string title() const {
    const std::string line = xdotool({"getwindowname", window_});
    return line.substr(0, line.find('\n'));
  }

  void press(const std::string& key) const { xdotool({"key", key}); }
  void key_down(const std::string& key) const { xdotool({"keydown", key}); }
  void key_up(const std::string& key) const { xdotool({"keyup", key}); }
  void type(const std::string& text) const { xdotool({"type", "--", text}); }

  /// In pixels from the window's top left corner.
  void move_mouse_to(int x, int y) const {
    xdotool({"mousemove", "--window", window_, std::to_string(x), std::to_string(y)});
  }
  void move_mouse_by(int right, int down) const {
    xdotool({"mousemove_relative", "--", std::to_string(right), std::to_string(down)});
  }
  void click(int button = 1) const { xdotool({"click", std::to_string(button)}); }
  void button_down(int button = 1) const { xdotool({"mousedown", std::to_string(button)}); }
  void button_up(int button = 1) const { xdotool({"mouseup", std::to_string(button)}); }

  /// Any other command of xdotool. Gives what it printed.
  std::string xdotool(std::vector<std::string> words) const {
    words.insert(words.begin(), "xdotool");
    Process tool(words, name_);
    if (tool.wait() != 0) throw std::runtime_error("xdotool " + words[1] + ": " + tool.err());
    return tool.out();
  }

 private:
  Process server_;
  std::string name_, window_;
  std::optional<Process> program_;  // Last, so that it ends before the server.
};

}  // namespace surefoot::test
