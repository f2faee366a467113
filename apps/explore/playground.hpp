// The level that the explorer opens when it is given none.
#pragma once

#include "explore/stage.hpp"

namespace surefoot::app::explore {

/// Sets the stage's props, characters, pools, signs and start. Lengths are in metres.
void lay_out_playground(Stage& stage);

}  // namespace surefoot::app::explore
