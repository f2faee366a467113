#include <surefoot/kit_sdl/texture.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include <SDL.h>
#include <stb_image.h>

#include "io/png.hpp"

namespace surefoot::kit {
namespace {

constexpr std::uintmax_t max_picture_bytes = std::uintmax_t{256} << 20;

// Pixels are weighted by opacity, so that the colour of transparent ones leaves no fringe.
Color average(const std::array<Color, 4>& four) {
  double red = 0, green = 0, blue = 0, weights = 0, opacity = 0;
  for (const Color color : four) {
    const double weight = color.a * 16 + 1;
    red += color.r * weight;
    green += color.g * weight;
    blue += color.b * weight;
    weights += weight;
    opacity += color.a;
  }
  const auto byte = [](double value) { return static_cast<std::uint8_t>(value); };
  return {byte(red / weights), byte(green / weights), byte(blue / weights), byte(opacity / 4)};
}

Picture halved(const Picture& whole) {
  Picture half = {whole.width / 2, whole.height / 2};
  for (int y = 0; y < whole.height; y += 2) {
    for (int x = 0; x < whole.width; x += 2) {
      half.pixels.push_back(average(
          {whole.at(x, y), whole.at(x + 1, y), whole.at(x, y + 1), whole.at(x + 1, y + 1)}));
    }
  }
  return half;
}

bool is_whole(const Picture& picture) {
  return picture.width > 0 && picture.height > 0 &&
         picture.pixels.size() == std::size_t(picture.width) * picture.height;
}

}  // namespace

Loaded<Picture> load_picture(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return LoadError{file.string() + ": cannot read it: " + error.message()};
  if (size > max_picture_bytes) return LoadError{file.string() + ": it is over 256 MiB"};
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return LoadError{file.string() + ": cannot read it"};
  }
  return decode_picture(bytes, file.string());
}

Loaded<Picture> decode_picture(std::string_view bytes, const std::string& name) {
  if (bytes.size() > max_picture_bytes) return LoadError{name + ": it is over 256 MiB"};
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  Picture picture;
  if (stbi_info_from_memory(data, size, &picture.width, &picture.height, nullptr) == 0) {
    return LoadError{name + ": it is not a PNG, JPEG, BMP, GIF or TGA picture"};
  }
  if (std::max(picture.width, picture.height) > max_picture_side) {
    return LoadError{name + ": it is over 16,384 pixels across"};
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &picture.width, &picture.height, nullptr, 4),
      stbi_image_free);
  if (!pixels) return LoadError{name + ": the picture is damaged"};
  picture.pixels.resize(std::size_t(picture.width) * picture.height);
  std::memcpy(static_cast<void*>(picture.pixels.data()), pixels.get(), picture.pixels.size() * 4);
  return picture;
}

std::string encode_png(const Picture& picture) {
  if (!is_whole(picture)) return {};
  return io::encode_png(picture.width, picture.height, 4, picture.pixels.data());
}

Loaded<Texture> Texture::make(SDL_Renderer* renderer, const Picture& picture, int halvings) {
  if (!is_whole(picture)) return LoadError{"a picture's size must match its pixels"};
  Texture texture;
  texture.size_ = {1.0 * picture.width, 1.0 * picture.height};
  Picture smaller;
  for (const Picture* level = &picture;; level = &(smaller = halved(*level))) {
    SDL_Texture* made = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                          SDL_TEXTUREACCESS_STATIC, level->width, level->height);
    if (made == nullptr) return LoadError{std::string("cannot make a texture: ") + SDL_GetError()};
    texture.levels_.emplace_back(made, SDL_DestroyTexture);
    SDL_UpdateTexture(made, nullptr, level->pixels.data(), level->width * 4);
    SDL_SetTextureBlendMode(made, SDL_BLENDMODE_BLEND);
    if (halvings-- <= 0 || level->width % 2 != 0 || level->height % 2 != 0) break;
  }
  texture.set_smooth(true);
  return texture;
}

int Texture::level_for(double scale) const {
  int level = 0;
  // Linear filtering uses every texel down to about half size, so switch levels only there.
  for (; scale < 0.6 && level + 1 < std::ssize(levels_); scale *= 2) ++level;
  return level;
}

void Texture::set_smooth(bool smooth) {
  for (const auto& level : levels_) {
    SDL_SetTextureScaleMode(level.get(), smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
  }
}

}  // namespace surefoot::kit
