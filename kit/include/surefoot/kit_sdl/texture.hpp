/// Pictures: in memory, and on the graphics card.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/load_error.hpp>
#include <surefoot/math.hpp>

struct SDL_Renderer;
struct SDL_Texture;

namespace surefoot::kit {

/// Red, green, blue and opacity. The default is white, which as a tint changes nothing.
struct Color {
  std::uint8_t r = 255, g = 255, b = 255, a = 255;

  /// From 0xRRGGBB.
  static constexpr Color hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
  }
  /// A copy with its opacity multiplied by a factor from 0 to 1.
  [[nodiscard]] constexpr Color faded(double share) const {
    return {r, g, b, static_cast<std::uint8_t>(a * (share > 1 ? 1 : share > 0 ? share : 0))};
  }
  friend constexpr bool operator==(Color, Color) = default;
};

/// The longest side of a picture that is read, in pixels.
inline constexpr int max_picture_side = 16384;

/// Pixels, row after row from the top.
struct Picture {
  int width = 0, height = 0;
  std::vector<Color> pixels = {};

  [[nodiscard]] Color& at(int x, int y) { return pixels[index_of(x, y)]; }
  [[nodiscard]] Color at(int x, int y) const { return pixels[index_of(x, y)]; }
  [[nodiscard]] std::size_t index_of(int x, int y) const {
    return std::size_t(y) * std::size_t(width) + std::size_t(x);
  }
};

/// Reads PNG, JPEG, BMP, GIF or TGA: from a file, or from bytes with a name for messages.
Loaded<Picture> load_picture(const std::filesystem::path& file);
Loaded<Picture> decode_picture(std::string_view bytes, const std::string& name);

/// The bytes of a PNG file. Empty for an empty picture.
std::string encode_png(const Picture& picture);

/// A picture that can be drawn. It must not outlive its renderer.
class Texture {
 public:
  /// SDL makes no mipmaps, so this makes `halvings` of them, against aliasing of small sprites. In
  /// a sheet, every sprite's corners must lie on multiples of 2 to that power.
  static Loaded<Texture> make(SDL_Renderer* renderer, const Picture& picture, int halvings = 0);

  /// In pixels.
  [[nodiscard]] Vec2 size() const { return size_; }
  /// The mip level for drawing at `scale` screen pixels to a texel. 0 is the largest.
  [[nodiscard]] int level_for(double scale) const;
  [[nodiscard]] SDL_Texture* sdl(int level = 0) const { return levels_[std::size_t(level)].get(); }
  /// Selects linear filtering, the default, or nearest-neighbour.
  void set_smooth(bool smooth);

 private:
  Texture() = default;

  Vec2 size_;
  std::vector<std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)>> levels_;
};

}  // namespace surefoot::kit
