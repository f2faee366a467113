// `surefoot-explore`: the command line and the main loop.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <thread>
#include <utility>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/options.hpp"
#include "explore/window/controls.hpp"
#include "explore/window/hud.hpp"
#include "explore/window/overlays.hpp"
#include "explore/window/panels.hpp"
#include "explore/window/renderer.hpp"
#include "explore/window/widgets.hpp"
#include "explore/window/window.hpp"

namespace surefoot::app::explore {
namespace {

Window::Size parse_size(const std::string& text) {
  const std::size_t by = text.find('x');
  if (by == std::string::npos)
    throw UsageError("expected a size such as 1280x720, not " + in_quotes(text));
  const auto side = [](const std::string& part) {
    return static_cast<int>(parse_number(part, 64, 8192));
  };
  return {side(text.substr(0, by)), side(text.substr(by + 1))};
}

class ExploreCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {.name = "surefoot-explore",
            .summary = "Walk and fly through a level, measure it, and see what the audit finds.",
            .examples =
                "  surefoot-explore                           the playground\n"
                "  surefoot-explore level.glb                 your own; it reloads when you save\n"
                "  surefoot-explore level.glb --horde 2000    with zombies that chase you\n"
                "  surefoot-explore e1m1.obj --units 32 --up z\n"
                "  surefoot-explore level.obj --report audit.json\n"
                "  surefoot-explore level.obj --frames 10 --screenshot view.png\n"};
  }

  void declare(Arguments& arguments) override {
    arguments.file(
        "LEVEL", source_.file,
        "An OBJ, glTF, GLB, brush map or baked level, or a 2D map (default the playground)");
    arguments.number("--units", "N", source_.units, Source::min_units, Source::max_units,
                     "The level's units to the metre; sizes the character");
    declare_level_options(arguments, source_.level);
    declare_map_options(arguments, source_.map);
    declare_view(arguments);
    arguments.whole("--horde", zombies_, 0, Horde::max_size,
                    "Sends so many zombies after the player");
    arguments.file("--report", report_, "Lists the findings of a saved 'surefoot audit --json'");
    arguments.whole("--finding", finding_, 0, UINT32_MAX,
                    "Flies to this finding of the report, from 1");
    arguments.whole("--frames", frames_, 0, UINT32_MAX,
                    "Exits after so many frames of 1/60 s; 0 is never");
    declare_picture_option(arguments, screenshot_, "Saves the last frame", "--screenshot");
  }

  void run() override {
    if (finding_ > 0 && report_.empty()) throw UsageError("--finding needs --report");
    if (source_.file.empty() && source_.units != 1) throw UsageError("--units needs a LEVEL");
    if (!screenshot_.empty()) check_writable(screenshot_);
    const Display display;
    Explorer explorer(source_);
    take_position(explorer);
    Window window(size_);
    shown_.shadows = shown_.smooth = !window.is_software();
    shortest_frame_ = std::chrono::milliseconds(window.is_software() ? 16 : 4);
    try {
      play(explorer, window);
    } catch (...) {
      finish(explorer);
      throw;
    }
    finish(explorer);
  }

 private:
  void declare_view(Arguments& arguments) {
    const auto read_start = [this](const std::string& text) { start_ = parse_point<3>(text); };
    const auto read_look = [this](const std::string& text) {
      const Vec2 angles = parse_point<2>(text);
      look_.emplace().turn(-angles.x, angles.y);
    };
    const auto read_size = [this](const std::string& text) { size_ = parse_size(text); };
    arguments.value("--start", "X,Y,Z", read_start,
                    "Where the feet start, or the camera with --fly");
    arguments.value("--look", "H,P", read_look, "Heading and pitch, in degrees");
    arguments.flag("--fly", fly_, "Starts in flight");
    arguments.flag("--third-person", third_person_, "Starts behind the character");
    arguments.values(
        "--show", "NAME", [this](const std::string& name) { show(name); },
        "An overlay: contacts, ground, slopes, tree, triangles or navmesh; may be repeated");
    arguments.flag("--no-panels", no_panels_, "Starts with the panels hidden");
    arguments.value("--size", "WxH", read_size, "The window's size (default 1280x720)");
  }

  void show(const std::string& name) {
    constexpr std::array<std::string_view, 6> names = {"contacts", "ground",    "slopes",
                                                       "tree",     "triangles", "navmesh"};
    const std::array switches = {&shown_.contacts, &shown_.ground,    &shown_.slopes,
                                 &shown_.tree,     &shown_.triangles, &nav_mesh_};
    const auto* found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
      throw UsageError("expected " + either_of(names) + ", not " + in_quotes(name));
    *switches[found - names.begin()] = true;
  }

  void take_position(Explorer& explorer) {
    shown_.panels = !no_panels_;
    explorer.camera.third_person = third_person_;
    if (fly_ || start_) explorer.camera.flying = fly_;
    if (start_) explorer.go_to(*start_);
    if (look_) explorer.camera.look = *look_;
    explorer.shows_nav_mesh = nav_mesh_;
    if (zombies_ > 0) explorer.horde_size = zombies_;
    explorer.start_horde(zombies_);
    // A run of so many frames must not depend on how long the build takes.
    if (frames_ > 0) explorer.wait_for_navigation();
    if (report_.empty()) return;
    explorer.open_report(report_);
    const std::size_t count = explorer.report()->findings.size();
    if (finding_ > count)
      throw InputError(report_.string() + ": it has only " + counted(count, "finding"));
    if (finding_ > 0) explorer.show_finding(finding_ - 1);
  }

  static void print_notice(const Notice& notice) {
    std::fputs((notice.text + "\n").c_str(), stderr);
  }

  static void finish(Explorer& explorer) {
    explorer.finish_recording();
    for (const Notice& notice : explorer.take_notices()) print_notice(notice);
  }

  void play(Explorer& explorer, Window& window) {
    using Clock = std::chrono::steady_clock;
    Renderer renderer;
    Controls controls(explorer, shown_);
    Panels panels(explorer, shown_);
    Overlays overlays;
    Hud hud;
    const auto lay_out = [&](double seconds) {
      window.begin_frame();
      if (shown_.panels) panels.draw();
      const ImVec2 size = ImGui::GetIO().DisplaySize;
      const View view(explorer, {size.x, size.y});
      overlays.draw(explorer, view, shown_, seconds);
      hud.draw(explorer, shown_, controls.captured(), seconds);
      return view;
    };
    Clock::time_point last = Clock::now(), titled = {};
    for (std::uint64_t frame = 1;; ++frame) {
      const Clock::time_point now = Clock::now();
      const double passed = std::chrono::duration<double>(now - std::exchange(last, now)).count();
      const double seconds = frames_ > 0 ? 1 / tick_rate : passed;
      explorer.update(seconds, controls.poll());
      for (const Notice& notice : explorer.take_notices()) {
        print_notice(notice);
        hud.add(notice);
      }
      const bool is_last = controls.quitting() || frame == frames_;
      // Only the last frame is saved, and software rendering takes long over a horde.
      if (frames_ > 0 && frame > 1 && !is_last && window.is_software()) continue;
      // With software rendering, shadows and antialiasing are too slow except for a screenshot.
      if (is_last && !screenshot_.empty() && window.is_software())
        shown_.shadows = shown_.smooth = true;
      // ImGui hides a box until it has measured it, so lay out twice more in case this is the only
      // frame.
      for (int pass = 0; frame == 1 && pass < 2; ++pass) {
        lay_out(0);
        ImGui::EndFrame();
      }
      renderer.draw(explorer, lay_out(seconds), shown_, window.pixels().width,
                    window.pixels().height);
      window.draw_interface();
      if (is_last) break;
      window.show();
      if (now - titled > std::chrono::milliseconds(100)) {
        window.set_title(status_line(explorer));
        titled = now;
      }
      // Limits the frame rate where there is no vsync.
      if (frames_ == 0) std::this_thread::sleep_until(now + shortest_frame_);
    }
    if (!screenshot_.empty()) window.save_png(screenshot_);
  }

  std::chrono::milliseconds shortest_frame_{};
  Source source_;
  DisplayOptions shown_;
  Window::Size size_ = {1280, 720};
  std::optional<Vec3> start_;
  std::optional<Look> look_;
  bool fly_ = false, third_person_ = false, no_panels_ = false, nav_mesh_ = false;
  std::filesystem::path report_, screenshot_;
  std::uint64_t finding_ = 0, frames_ = 0, zombies_ = 0;
};

}  // namespace
}  // namespace surefoot::app::explore

int main(int argc, char** argv) {
  surefoot::app::explore::ExploreCommand command;
  return surefoot::app::run_program(command, argc, argv);
}
