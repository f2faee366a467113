#include "explore/window/window.hpp"

#include <cstdint>
#include <string_view>
#include <vector>

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include "common/errors.hpp"
#include "explore/window/gl.hpp"
#include "picture/image.hpp"

namespace surefoot::app::explore {
namespace {

void set_up_interface() {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  // If this font is missing, ImGui uses its own.
  const char* font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  // Latin, Greek and Cyrillic, for the names in levels.
  static constexpr ImWchar letters[] = {0x20, 0x24f, 0x370, 0x4ff, 0};
  if (std::error_code ignored; std::filesystem::is_regular_file(font, ignored)) {
    io.Fonts->AddFontFromFileTTF(font, 15, nullptr, letters);
  }
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 6;
  style.FrameRounding = style.GrabRounding = 3;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_WindowBg] = {0.08F, 0.09F, 0.12F, 0.88F};
  style.Colors[ImGuiCol_TextDisabled] = {0.66F, 0.70F, 0.76F, 1};
}

}  // namespace

Display::Display() {
  const std::string no_display = "there is no display to open a window on";
  const auto is_set = [](const char* name) {
    const char* value = SDL_getenv(name);
    return value != nullptr && *value != '\0';
  };
  const bool chosen = is_set("SDL_VIDEODRIVER");
  if (!chosen && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) {
    throw InputError(no_display + ": DISPLAY is not set. On a server, try xvfb-run.");
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw InputError(no_display + ": " + SDL_GetError());
  // SDL falls back on drivers with invisible windows, which count as no display.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "dummy" || (driver == "offscreen" && !chosen)) {
    SDL_Quit();
    throw InputError(no_display + ": none answers");
  }
}

Window::Window(Size size) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  window_ = SDL_CreateWindow("Surefoot explorer", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             size.width, size.height,
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) {
    throw InputError(std::string("cannot open a window with OpenGL 3.3: ") + SDL_GetError());
  }
  SDL_GL_SetSwapInterval(1);
  ImGui::CreateContext();
  set_up_interface();
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
}

bool Window::is_software() const {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

void Window::begin_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The ImGui backend uses the global mouse position, which goes stale when a remote desktop or a
  // script moves the pointer.
  if (SDL_GetMouseFocus() == window_) {
    int x = 0, y = 0;
    SDL_GetMouseState(&x, &y);
    ImGui::GetIO().MousePos = {static_cast<float>(x), static_cast<float>(y)};
  }
  ImGui::NewFrame();
}

void Window::draw_interface() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Window::Size Window::pixels() const {
  Size size;
  SDL_GL_GetDrawableSize(window_, &size.width, &size.height);
  return size;
}

void Window::save_png(const std::filesystem::path& file) const {
  const auto [width, height] = pixels();
  std::vector<std::uint32_t> rows(static_cast<std::size_t>(width) * height);
  glReadPixels(0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, rows.data());
  Image image(width, height, {});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.blend(x, height - 1 - y, Color::hex(rows[y * width + x]));
  }
  image.save_png(file);
}

}  // namespace surefoot::app::explore
