#include <fmt/core.h>

#include "support/scratch_files.hpp"
#include "zombeesh/field.hpp"
#include "zombeesh/files/map.hpp"

namespace zombeesh::test {
namespace {

class Maps : public surefoot::test::ScratchFiles {
 protected:
  template <class IsSolid>
  Map open_grid(int columns, int rows, const IsSolid& is_solid) {
    std::string text;
    each_cell({0, 0}, {columns - 1, rows - 1}, [&](Cell cell) {
      text += is_solid(cell) ? '#' : '.';
      if (cell.column == columns - 1) text += '\n';
    });
    return open_map(write("map.txt", text));
  }

  Map open_tiled(const std::string& attributes, const std::string& objects) {
    return open_map(
        write("map.tmx", fmt::format("<map {}><objectgroup name='things'>{}</objectgroup></map>",
                                     attributes, objects)));
  }

  // The first wave must be able to get to the base.
  static void expect_playable(const Map& map) {
    const std::unique_ptr<Game> game = copy_of(*new_game(map.terrain, Difficulty::normal, 1));
    EXPECT_EQ(std::ssize(game->soldiers), starting_soldiers);
    for (const Cell lair : map.terrain.lairs) {
      EXPECT_GT(game->open_route.distance(center_of(lair)).value_or(0), 12);
    }
    apply(*game, CallWave{});
    EXPECT_TRUE(play_until(*game, 120, [&] {
      return game->progress.kills > 0 || game->healths[game->base].regenerates_at > 0;
    }));
  }

  const std::string square =
      "orientation='orthogonal' width='80' height='80' tilewidth='16' tileheight='16'";
};

TEST_F(Maps, TheBundledOnesAreUsedAsTheyAreDrawn) {
  for (const char* name : bundled_maps) {
    const Map map = open_map(name);
    EXPECT_EQ(map.warnings, std::vector<std::string>{});
    EXPECT_EQ(map.source.cell_size, 32);
    EXPECT_EQ(base_center(map.terrain), (Vec2{88, 64}));
    EXPECT_EQ(map.terrain.lairs.size(), 4U);
    EXPECT_GE(map.terrain.barrels.size(), 8U);
    const std::vector<Ground>& cells = map.terrain.ground.cells;
    for (const Ground kind : {Ground::rock, Ground::water}) {
      EXPECT_GT(std::count(cells.begin(), cells.end(), kind), 500);
    }
    expect_playable(map);
    const std::optional<surefoot::Level2> art = find_art(map.source);
    ASSERT_TRUE(art);
    for (const surefoot::MapImage& image : art->images) EXPECT_TRUE(exists(image.file));
  }
}

TEST_F(Maps, GridsOfAnySizeGetABaseAndLairs) {
  expect_playable(open_grid(2, 2, [](Cell) { return false; }));
  expect_playable(open_grid(300, 3, [](Cell) { return false; }));
  // A snake of corridors one tile wide, which is too narrow for a base until it is enlarged.
  expect_playable(open_grid(41, 41, [](Cell cell) {
    return cell.row % 2 == 1 && cell.column != (cell.row % 4 == 1 ? 0 : 40);
  }));
  // A small room in the corner of a large rock.
  expect_playable(open_grid(700, 700, [](Cell cell) { return cell.column > 12 || cell.row > 12; }));

  const Map wide = open_grid(2500, 70, [](Cell) { return false; });
  EXPECT_TRUE(mentions(wide.warnings.back(), "only 2048 x 70 cells"));
  expect_playable(wide);
}

TEST_F(Maps, EveryOrientationIsPlayable) {
  for (const char* layout :
       {"orientation='orthogonal' tilewidth='70' tileheight='48'",
        "orientation='orthogonal' tilewidth='8' tileheight='8' infinite='1'",
        "orientation='isometric' tilewidth='64' tileheight='32'",
        "orientation='staggered' staggeraxis='y' staggerindex='odd' tilewidth='64' tileheight='32'",
        "orientation='hexagonal' hexsidelength='6' tilewidth='14' tileheight='12'"}) {
    SCOPED_TRACE(layout);
    expect_playable(open_tiled(fmt::format("{} width='20' height='20'", layout), ""));
  }
}

TEST_F(Maps, NamedPlacesAreUsedAndAThinWallBlocks) {
  const Map map =
      open_tiled(square,
                 "<object name='Base' x='160' y='320'><point/></object>"
                 "<object type='spawn' x='160' y='1200' width='32' height='32'/>"
                 "<object name='spawn' x='1200' y='320'><point/></object>"
                 "<object name='wall' x='640' y='0'><polyline points='0,0 0,1280'/></object>");
  const auto in_cells = [&](Vec2 pixels) { return pixels / map.source.cell_size; };
  EXPECT_EQ(base_center(map.terrain), in_cells({160, 320}));
  EXPECT_EQ(map.terrain.lairs, std::vector{cell_of(in_cells({176, 1216}))});
  EXPECT_TRUE(mentions(map.warnings.back(), "some spawn points are left out"));
  expect_playable(map);
}

TEST_F(Maps, OneWithNoOpenGroundIsRefused) {
  EXPECT_TRUE(mentions(failure_of([&] { open_grid(30, 30, [](Cell) { return true; }); }),
                       "map.txt: there is no open ground for a base"));
}

TEST_F(Maps, TheArtOfAnEditedMapIsNotUsed) {
  const Map before = open_grid(70, 70, [](Cell) { return false; });
  EXPECT_TRUE(find_art(before.source));
  open_grid(70, 70, [](Cell cell) { return cell == Cell{3, 3}; });
  EXPECT_FALSE(find_art(before.source));
}

}  // namespace
}  // namespace zombeesh::test
