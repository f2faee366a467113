// What a click or a drag on the map does. With `adds`, Shift is held.
#pragma once

#include "zombeesh/window/ui_state.hpp"

namespace zombeesh {

void select_clicked(UiState& ui, bool adds);
/// Selects everything on screen of the kind that is under the mouse.
void select_alike(UiState& ui, bool adds);
/// Selects the soldiers in the dragged box or circle; or the buildings, if it has no soldiers.
void select_dragged(UiState& ui, bool adds);

/// The zombie or the barrel that a right click would attack, or null.
Entity target_at_cursor(const UiState& ui);
/// Orders the selected soldiers. Selected barracks get the goal as their rally point.
void send_selection(UiState& ui, const Order& order, bool is_queued);

/// Builds as much of `UiState::plan` as is allowed.
void build_plan(UiState& ui);

}  // namespace zombeesh
