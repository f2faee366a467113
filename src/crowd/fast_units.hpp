// Keeps a few fast units from slowing the whole crowd.
//
// A substep takes a unit at most `unit_safe_step`, and costs as much as a whole step. So a step has
// only the substeps that most units need. The others walk at the speed that those allow, and then
// make the rest of their way one by one.
#pragma once

#include "crowd/unit_sweep.hpp"

namespace surefoot::detail {

class FastUnits {
 public:
  // Returns the number of substeps, and lowers the wanted speeds that are too high for it. `travel`
  // is the longest wanted move of the step, in its unit's radii, and is lowered to match.
  int hold_back(Units& units, double dt, double& travel);
  bool is_holding_back() const { return !held_.empty(); }
  // Comes after the substeps. It also gives the wanted speeds back.
  void catch_up(UnitSweep& sweep, double dt, int substeps);

 private:
  struct Held {
    std::uint32_t slot;
    float wanted_x, wanted_y;
  };

  // Empty between steps.
  Array<Held> held_;
  Array<UnitWay> ways_;
};

}  // namespace surefoot::detail
