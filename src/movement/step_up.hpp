// The step-up rule. When a wall stops a substep, the character tries it again with its own shape:
// up, across, and down. That counts if it lands no higher than a step, and gets further.
#pragma once

#include "movement/horizontal_slide.hpp"
#include "movement/slide.hpp"

namespace surefoot::detail::movement {

template <int D>
struct StepUp {
  StepUp(const HorizontalSlide<D>& slide, const Descent<D>& descent)
      : across(slide), landing(descent) {}

  HorizontalSlide<D> across;
  Descent<D> landing;  // With a footing.
};

// `blocked` is the slide by `wish` from the character's position. The step is measured from
// `foothold`.
template <int D>
std::optional<StepUp<D>> step_up(const MoveContext<D>& context, Vec<D> wish,
                                 const HorizontalSlide<D>& blocked, double foothold);

}  // namespace surefoot::detail::movement
