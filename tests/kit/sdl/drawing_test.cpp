// Draws with SDL's software renderer, which needs no display, and looks at the pixels.
#include <SDL.h>
#include <gtest/gtest.h>
#include <surefoot/kit_sdl.hpp>

#include "support/scratch_files.hpp"

namespace surefoot::kit {
namespace {

constexpr Color black = Color::hex(0), red = Color::hex(0xff0000), blue = Color::hex(0x0000ff);
constexpr Box2 whole_screen = {{}, {160, 120}};

class Drawing : public test::ScratchFiles {
 protected:
  // Returns what has been drawn, and clears the screen.
  Picture look() {
    batch.flush();
    Picture picture = *read_pixels(renderer.get());
    SDL_SetRenderDrawColor(renderer.get(), 0, 0, 0, 255);
    SDL_RenderClear(renderer.get());
    return picture;
  }

  Box2 inked() {
    const Picture picture = look();
    Box2 box = {whole_screen.max, {}};
    for (int i = 0; i < picture.width * picture.height; ++i) {
      if (picture.pixels[i] == black) continue;
      const int x = i % picture.width, y = i / picture.width;
      box = {{std::min<double>(box.min.x, x), std::min<double>(box.min.y, y)},
             {std::max(box.max.x, x + 1.0), std::max(box.max.y, y + 1.0)}};
    }
    return box;
  }

  // Two tiles of 8 pixels: a red one and a blue one.
  static Picture sheet() {
    Picture picture = {16, 8};
    for (int i = 0; i < 16 * 8; ++i) picture.pixels.push_back(i % 16 < 8 ? red : blue);
    return picture;
  }

  // A map whose columns alternate between the two tiles.
  Level2 striped_map(const std::string& layout, const std::string& image) {
    std::string tiles = "1";
    for (int i = 1; i < 200 * 200; ++i) tiles += i % 2 == 0 ? ",1" : ",2";
    std::string xml = "<map width='200' height='200' tilewidth='8' tileheight='8' ";
    xml.append(layout).append("><tileset firstgid='1' tilewidth='8' tileheight='8' columns='2'>");
    xml.append("<image width='16' height='8' source='").append(image).append("'/></tileset>");
    xml.append("<layer width='200' height='200'><data encoding='csv'>").append(tiles);
    return *load_map(write("map.tmx", xml + "</data></layer></map>"));
  }

  std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface{
      SDL_CreateRGBSurfaceWithFormat(0, 160, 120, 32, SDL_PIXELFORMAT_RGB888), SDL_FreeSurface};
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer{
      SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer};
  SpriteBatch batch{renderer.get()};
};

TEST_F(Drawing, SpritesOfOneSheetAreOneCall) {
  const Texture texture = *Texture::make(renderer.get(), sheet());
  for (int i = 0; i < 20'000; ++i) {
    batch.draw({&texture, {{1, 1}, {7, 7}}}, quad_of({{10, 10}, {14, 14}}));
  }
  // Facing left, the sheet is blue and then red.
  batch.draw({&texture, {{0, 0}, {16, 8}}}, quad_of({80, 60}, {40, 20}, {-1, 0}));
  const Picture picture = look();
  EXPECT_EQ(batch.calls(), 1U);
  EXPECT_EQ(picture.at(12, 12), red);
  EXPECT_EQ(picture.at(65, 60), blue);
  EXPECT_EQ(picture.at(95, 60), red);
}

TEST_F(Drawing, FarSpritesUseASmallerCopyThatAveragesTheirPixels) {
  Picture checks = {8, 8};
  for (int i = 0; i < 64; ++i) checks.pixels.push_back((i + i / 8) % 2 == 0 ? red : blue);
  const Texture texture = *Texture::make(renderer.get(), checks, 2);
  EXPECT_EQ(texture.level_for(1), 0);
  EXPECT_EQ(texture.level_for(0.01), 2);
  batch.draw({&texture, {{0, 0}, {8, 8}}, 2}, quad_of({{0, 0}, {20, 20}}));
  EXPECT_EQ(look().at(10, 10), Color::hex(0x7f007f));
}

TEST_F(Drawing, ShapesAreHollowWhereTheyShouldBe) {
  batch.ring({40, 40}, 20, 4, red);
  batch.frame({{100, 20}, {140, 60}}, 4, blue);
  batch.line({0, 100}, {160, 100}, 4, red);
  const Picture picture = look();
  EXPECT_EQ(batch.calls(), 1U);
  for (const Color inside : {picture.at(40, 40), picture.at(120, 40)}) EXPECT_EQ(inside, black);
  EXPECT_EQ(picture.at(58, 40), red);
  EXPECT_EQ(picture.at(120, 58), blue);
  EXPECT_EQ(picture.at(80, 100), red);
}

TEST_F(Drawing, PicturesComeBackFromPngAndBadOnesAreRefused) {
  const std::string png = encode_png(sheet());
  EXPECT_EQ(load_picture(write("a.png", png))->pixels, sheet().pixels);
  EXPECT_TRUE(is_load_error(load_picture(write("b.png", png.substr(0, 50))), "b.png", "damaged"));
  EXPECT_TRUE(is_load_error(load_picture(write("c.png", "some text")), "c.png", "not a PNG"));
  EXPECT_TRUE(is_load_error(load_picture(folder / "d.png"), "d.png", "cannot read"));
}

TEST_F(Drawing, AMapShowsItsOwnImagesAndOnlyWhatIsOnScreen) {
  write("sheet.png", encode_png(sheet()));
  const Level2 map = striped_map("orientation='orthogonal'", "sheet.png");
  TileMap art(renderer.get(), map);
  EXPECT_TRUE(art.warnings().empty());
  art.draw(batch, Camera(map.bounds, whole_screen, 20));
  const Picture picture = look();
  EXPECT_EQ(batch.quads(), 8U * 6);
  EXPECT_EQ(batch.calls(), 1U);
  for (int x = 0; x < 160; ++x) ASSERT_EQ(picture.at(x, 50), x / 20 % 2 == 0 ? red : blue) << x;
}

TEST_F(Drawing, WithoutImagesEveryOrientationIsFilledWithPlainColours) {
  for (const char* layout :
       {"orientation='orthogonal'", "orientation='isometric'",
        "orientation='staggered' staggeraxis='y' staggerindex='odd'",
        "orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='even'"}) {
    const Level2 map = striped_map(layout, "missing.png");
    TileMap art(renderer.get(), map);
    ASSERT_EQ(art.warnings().size(), 1U);
    const Camera camera(map.bounds, whole_screen, 16);
    const std::size_t before = batch.quads();
    art.draw(batch, camera);
    const Picture picture = look();
    EXPECT_LT(batch.quads() - before, 400U) << layout;
    EXPECT_EQ(std::count(picture.pixels.begin(), picture.pixels.end(), black), 0) << layout;
    const auto color_of = [&](int right) {
      const Cell middle = map.cell_at(camera.center());
      const Vec2 at = camera.to_screen(map.cell_center({middle.column + right, middle.row}));
      return picture.at(static_cast<int>(at.x), static_cast<int>(at.y));
    };
    EXPECT_NE(color_of(0), color_of(1)) << layout;
    EXPECT_EQ(color_of(0), color_of(2)) << layout;
  }
}

TEST_F(Drawing, FontsAreKeptByNameAndSizeAndSoAreTheirGlyphs) {
  Fonts fonts(renderer.get());
  Font& font = **fonts.get("No Such Face, dejavu sans", 20);
  EXPECT_EQ(*fonts.get("No Such Face, dejavu sans", 20), &font);
  Font& large = **fonts.get("DejaVuSans-Bold", 40);
  EXPECT_GT(large.measure("word").x, 2 * font.measure("word").x);
  for (int i = 0; i < 50; ++i) {
    font.draw(batch, "wörd Ж€", {});
    large.draw(batch, "w", {});
  }
  look();
  EXPECT_EQ(font.cached_glyphs(), 8U);
  EXPECT_EQ(batch.calls(), 1U);
  for (const char* broken : {"\xff", "\xe2\x82", "\xed\xa0\x80"}) {
    EXPECT_EQ(font.measure(broken), font.measure("\uFFFD"));
  }
  // In an overlong form, each byte is an error of its own.
  EXPECT_EQ(font.measure("\xc0\xaf"), font.measure("\uFFFD\uFFFD"));
}

TEST_F(Drawing, TextLiesWhereItIsMeasuredAndAligned) {
  Fonts fonts(renderer.get());
  Font& font = **fonts.get("DejaVu Sans", 16);
  const Vec2 size = font.measure("HÉH\nHgHH");
  EXPECT_EQ(size, (Vec2{font.measure("HgHH").x, 2 * font.line_height()}));
  for (const Align align : {Align::start, Align::middle, Align::end}) {
    font.draw(batch, "HÉH\nHgHH", {80, 60}, {.across = align, .down = align});
    const Box2 ink = inked();
    const Vec2 corner = Vec2{80, 60} - size * (static_cast<int>(align) / 2.0);
    EXPECT_LT(distance(ink.min, corner), 3);
    EXPECT_LT(distance(ink.max, corner + size), 3);
  }
  EXPECT_EQ(font.wrap("one two three\n\nfour", font.measure("one two").x + 1),
            "one two\nthree\n\nfour");
  EXPECT_EQ(font.wrap("ЖЖЖ", 1), "Ж\nЖ\nЖ");
}

TEST_F(Drawing, AMissingFontIsExplained) {
  Fonts fonts(renderer.get(), {folder});
  const std::string message = fonts.get("DejaVu Sans", 12).error().message;
  EXPECT_TRUE(message.starts_with("no font was found for \"DejaVu Sans\" in " + folder.string()))
      << message;
  write("Broken.ttf", "not a font");
  EXPECT_TRUE(is_load_error(fonts.get("Broken", 12), "Broken.ttf", "cannot read it as a font"));
  EXPECT_FALSE(fonts.get("Broken", 0));
}

}  // namespace
}  // namespace surefoot::kit
