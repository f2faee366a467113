#include <surefoot/kit_sdl.hpp>
#include <surefoot/loaders.hpp>

using namespace surefoot;

int main(int /*count*/, char** /*arguments*/) {
  const kit::Window window = kit::Window::open("My game", 640, 360).value();
  const Level2 map = load_map("levels/zombeesh/town.tmx").value();
  kit::TileMap ground(window.renderer(), map);
  const kit::Picture sprites = kit::load_picture("levels/zombeesh/sprites.png").value();
  const kit::Texture sheet = kit::Texture::make(window.renderer(), sprites).value();
  kit::Fonts fonts(window.renderer());
  kit::Font& font = *fonts.get("DejaVu Sans, Arial", 16).value();
  kit::SpriteBatch batch(window.renderer());
  const kit::Camera camera(map.bounds, {{0, 0}, window.size()});

  const auto draw_frame = [&](double seconds, Vec2 at, Vec2 facing) {
    ground.draw(batch, camera, seconds);
    batch.draw({&sheet, {{0, 0}, {64, 64}}}, kit::quad_of(camera.to_screen(at), {32, 32}, facing));
    font.draw(batch, "Größe: 12", {320, 10}, {.across = kit::Align::middle});
    batch.flush();  // Then SDL_RenderPresent.
  };

  draw_frame(0, camera.center(), {1, 0});
  return kit::read_pixels(window.renderer())->at(9, 300).g > 0 ? 0 : 1;
}
