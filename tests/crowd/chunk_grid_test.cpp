// The walkable grid of orders against that of a flow field, which has no chunks and no fast path.
#include "navigation/chunk_grid.hpp"

#include "crowd/field.hpp"
#include "navigation/flow.hpp"

namespace surefoot::test {
namespace {

using namespace detail;

TEST(ChunkGrid, EqualsAFlowFieldsGrid) {
  Random random(1);
  for (const double radius : {0.1, 0.3, 0.5, 0.7}) {
    Field field;
    field.lay_tiles(48, 48, [&](int, int) { return random.chance(0.3); });
    // Each keeps some chunks off the fast path.
    field.world.set_tile(field.grid, {40, 5}, tile::slope_up);
    field.world.add(Circle{{5, 40}, 1});
    const Bodies<2>& bodies = Flow::bodies_of(field.world);
    const GridLayout layout = WallSurvey(bodies, ~0U).layout(radius, {});
    const auto side = static_cast<std::int32_t>(48 / layout.cell_size);
    const Flow flow(bodies, {field.region, layout.cell_size, radius}, side, side);
    ChunkGrid grid(layout);
    grid.update(bodies);
    for (std::int32_t i = 0; i < side * side; ++i) {
      const Cell cell = {i % side, i / side};
      if (!is_within(cell, {{1, 1}, {side - 2, side - 2}})) continue;
      const ChunkGrid::Chunk& chunk = grid.chunk(chunk_of(cell));
      const std::uint32_t index = flow.grid.index_of(cell);
      ASSERT_EQ(chunk.anchors[index_in_chunk(cell)], flow.grid.anchor(index)) << radius << " " << i;
      ASSERT_EQ(chunk.links[index_in_chunk(cell)], flow.grid.links(index)) << radius << " " << i;
    }
  }
}

}  // namespace
}  // namespace surefoot::test
