// Lays out and draws text in one font.
#include <algorithm>
#include <cmath>

#include <SDL_ttf.h>
#include <surefoot/kit_sdl/fonts.hpp>

#include "glyph_sheets.hpp"
#include "io/text.hpp"

namespace surefoot::kit {
namespace {

TTF_Font* ttf(void* face) { return static_cast<TTF_Font*>(face); }

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find('\n');
    lines.push_back(text.substr(0, end));
  }
  return lines;
}

double fraction_before(Align align) { return static_cast<int>(align) / 2.0; }

}  // namespace

Font::Font(void* face, GlyphSheets& sheets)
    : face_(face), sheets_(sheets), line_height_(TTF_FontLineSkip(ttf(face))) {}

Font::~Font() { TTF_CloseFont(ttf(face_)); }

const Font::Glyph& Font::glyph(char32_t code) {
  const auto [place, is_new] = glyphs_.try_emplace(code);
  Glyph& made = place->second;
  if (!is_new || code < ' ') return made;
  int left = 0, advance = 0;
  TTF_GlyphMetrics32(ttf(face_), code, &left, nullptr, nullptr, nullptr, &advance);
  made.advance = advance;
  made.left = std::min(left, 0);  // A rendered glyph starts at the pen, unless it reaches back.
  if (code == ' ') return made;
  if (SDL_Surface* surface = TTF_RenderGlyph32_Blended(ttf(face_), code, {255, 255, 255, 255})) {
    made.region = sheets_.add(surface);
    SDL_FreeSurface(surface);
  }
  return made;
}

// Lays out a line: calls `visit(glyph, x, rest of the line)` until it returns false. Returns the
// width so far.
template <class Visit>
double Font::lay_out_line(std::string_view line, const Visit& visit) {
  double pen = 0;
  for (char32_t before = 0; !line.empty();) {
    const std::string_view rest = line;
    const char32_t code = io::take_code_point(line);
    if (before != 0) pen += TTF_GetFontKerningSizeGlyphs32(ttf(face_), before, code);
    const Glyph& next = glyph(code);
    if (!visit(next, pen, rest)) break;
    pen += next.advance;
    before = code;
  }
  return pen;
}

double Font::width_of(std::string_view line) {
  return lay_out_line(line, [](const Glyph&, double, std::string_view) { return true; });
}

Vec2 Font::measure(std::string_view text) {
  Vec2 size;
  for (const std::string_view line : lines_of(text)) {
    size = {std::max(size.x, width_of(line)), size.y + line_height_};
  }
  return size;
}

void Font::draw(SpriteBatch& batch, std::string_view text, Vec2 at, const TextStyle& style) {
  const std::vector<std::string_view> lines = lines_of(text);
  const double height = line_height_ * static_cast<double>(lines.size());
  // On whole pixels, glyphs stay sharp.
  double top = std::round(at.y - height * fraction_before(style.down));
  for (const std::string_view line : lines) {
    const double width = style.across == Align::start ? 0 : width_of(line);
    const double left = std::round(at.x - width * fraction_before(style.across));
    lay_out_line(line, [&](const Glyph& shown, double x, std::string_view) {
      if (shown.region.texture == nullptr) return true;
      const Vec2 corner = {left + x + shown.left, top};
      const Vec2 size = shown.region.source.max - shown.region.source.min;
      batch.draw(shown.region, quad_of({corner, corner + size}), style.color);
      return true;
    });
    top += line_height_;
  }
}

std::string Font::wrap(std::string_view text, double width) {
  std::string wrapped;
  for (std::string_view line : lines_of(text)) {
    do {
      std::size_t fits = line.size();
      lay_out_line(line, [&](const Glyph& next, double x, std::string_view rest) {
        if (x + next.advance <= width || rest.size() == line.size()) return true;
        fits = line.size() - rest.size();
        return false;
      });
      const std::size_t space = fits < line.size() ? line.rfind(' ', fits) : std::string_view::npos;
      const bool at_space = space != std::string_view::npos;
      wrapped.append(line.substr(0, at_space ? space : fits)).push_back('\n');
      line.remove_prefix(at_space ? space + 1 : fits);
    } while (!line.empty());
  }
  wrapped.pop_back();
  return wrapped;
}

}  // namespace surefoot::kit
