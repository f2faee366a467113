// Draws the orders of the selected soldiers: a line from each through its waypoints.
#include "zombeesh/rules/orders.hpp"
#include "zombeesh/window/screen.hpp"

namespace zombeesh {

void draw_waypoints(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  for (const Entity soldier : ui.selected_soldiers()) {
    const std::vector<HeldOrder> orders = orders_of(game, soldier);
    const Vec2 at = shown_position(ui, game.transforms[soldier]);
    Vec2 from = at;
    for (const HeldOrder& order : orders) {
      const Color tint = color_of(order.kind);
      const Vec2 to = order.target ? shown_position(ui, game.transforms[order.target]) : order.goal;
      // A squad shares its later legs, but each soldier has a first one, so those are faint.
      const bool is_current = &order == &orders.front();
      painter.shapes.line(painter.on_screen(from), painter.on_screen(to), is_current ? 1 : 2,
                          is_current ? tint.faded(0.4) : tint);
      painter.sprite(art::ring, to, order.target ? 1.5 : 1, {1, 0}, tint);
      if (is_current && !order.target) painter.sprite(art::disc, order.place, 0.3, {1, 0}, tint);
      from = to;
    }
    if (const std::optional<Vec2> post = game.soldiers[soldier].post) {
      painter.sprite(art::flag, *post - Vec2{-0.07, 0.4}, 1, {1, 0}, color_of(OrderKind::defend));
    }
  }
}

}  // namespace zombeesh
