/// Text, on SDL2_ttf.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <surefoot/kit_sdl/sprite_batch.hpp>

namespace surefoot::kit {

class GlyphSheets;

/// Which part of a text is at the position given for it.
enum class Align : std::uint8_t { start, middle, end };

struct TextStyle {
  Color color = {};
  /// Each line is aligned by itself.
  Align across = Align::start;
  Align down = Align::start;
};

/// One typeface at one size. Texts are UTF-8, and `\n` starts a line. Broken bytes show as U+FFFD.
/// Glyphs are set side by side with kerning, so scripts that need shaping are not joined up.
class Font {
 public:
  ~Font();
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;

  /// The width and height that `draw` takes, in pixels.
  Vec2 measure(std::string_view text);
  void draw(SpriteBatch& batch, std::string_view text, Vec2 at, const TextStyle& style = {});
  /// The text with spaces turned into line ends, and long words cut, so that it fits a width.
  std::string wrap(std::string_view text, double width);

  [[nodiscard]] double line_height() const { return line_height_; }
  /// Each glyph is rendered once, when it is first needed.
  [[nodiscard]] std::size_t cached_glyphs() const { return glyphs_.size(); }

 private:
  friend class Fonts;
  struct Glyph {
    Region region;
    double left = 0, advance = 0;
  };

  Font(void* face, GlyphSheets& sheets);
  const Glyph& glyph(char32_t code);
  template <class Visit>
  double lay_out_line(std::string_view line, const Visit& visit);
  double width_of(std::string_view line);

  void* face_;  // A TTF_Font, whose struct has different names in different versions.
  GlyphSheets& sheets_;
  double line_height_;
  std::map<char32_t, Glyph> glyphs_;
};

/// Where the system and the user keep fonts, on Linux, macOS and Windows.
std::vector<std::filesystem::path> system_font_folders();

/// Finds, opens and caches fonts. They share their textures, so mixing them adds no draw calls.
class Fonts {
 public:
  /// This object must not outlive the renderer. The folders are searched recursively.
  explicit Fonts(SDL_Renderer* renderer,
                 std::vector<std::filesystem::path> folders = system_font_folders());
  ~Fonts();
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;

  /// `names` is a font file's path, or a list of names of which the first that is installed is
  /// taken: "DejaVu Sans Bold, Arial Bold". A name matches a file's name, ignoring case, spaces,
  /// hyphens and "Regular". `size` is from 1 to 256 pixels. The font is valid as long as this
  /// object is.
  Loaded<Font*> get(const std::string& names, int size);

 private:
  std::filesystem::path find(const std::string& names);

  std::vector<std::filesystem::path> folders_;
  std::map<std::string, std::filesystem::path> installed_;
  std::unique_ptr<GlyphSheets> sheets_;
  std::map<std::pair<std::string, int>, std::unique_ptr<Font>> fonts_;
  bool started_;
};

}  // namespace surefoot::kit
