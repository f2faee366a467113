// What a click or a drag on the map does. With `adds`, Shift is held.
#pragma once

#include "zombeesh/window/table.hpp"

namespace zombeesh {

void select_clicked(Table& table, bool adds);
/// Everything on screen of the kind that is under the mouse.
void select_alike(Table& table, bool adds);
/// The soldiers in the box or circle; or the buildings, if it has no soldiers.
void select_dragged(Table& table, bool adds);

/// The zombie or the barrel that a right click would attack, or null.
Entity target_at_cursor(const Table& table);
/// Soldiers attack `target`, or move if it is null. Barracks get a rally point.
void send_selection(Table& table, Vec2 to, Entity target);

/// Builds what `Table::plan` shows, as far as it is allowed.
void build_plan(Table& table);

}  // namespace zombeesh
