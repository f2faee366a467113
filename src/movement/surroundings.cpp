#include "movement/surroundings.hpp"

namespace surefoot::detail::movement {

template <int D>
void Surroundings<D>::gather(const Box<D>& needed, FunctionRef<void()> pass) {
  const auto clear = [&] {
    if constexpr (D == 3) triangles_.clear();
    solids_.clear();
  };
  const auto measure = [&] {
    if constexpr (D == 3) triangles_.measure();
  };
  const auto unload = [&] {
    measure();
    pass();
    clear();
    forget();
    crowded_ = true;
  };
  clear();
  gathered_ = needed;
  if (!crowded_ && intersects(needed, expected_)) {
    if (!encloses(expected_, needed)) {
      expected_ = {expected_.min - reserve_, expected_.max + reserve_};
      reserve_ = {};
    }
    gathered_ = merged(needed, expected_);
  }
  const bool has_solids = ask_vicinity();
  const Box<D> region = translated(gathered_, origin_);
  if (selection_.only != nullptr) {
    gather_body(*selection_.only, *selection_.pose, region, unload);
    return measure();
  }
  if (has_solids) {
    bodies_.visit_solids(region, mask_, [&](const Body<D>& body) {
      if constexpr (D == 3) {
        if (covered_ && Vicinity<3>::keeps(body)) return true;
      }
      if (body.moved_at <= selection_.moved_by) gather_body(body, body.pose, region, unload);
      return true;
    });
  }
  if (selection_.characters) gather_characters(region, unload);
  measure();
}

template <int D>
bool Surroundings<D>::ask_vicinity() {
  if constexpr (D == 3) {
    covered_ = vicinity_ != nullptr && selection_.only == nullptr &&
               vicinity_->cover({bodies_, mask_, origin_, radius_, stride_}, gathered_);
    if (covered_ && !vicinity_->has_others()) {
      if (!bodies_.has_driven(mask_)) gathered_ = vicinity_->region(origin_);
      return false;
    }
  }
  return true;
}

template <int D>
void Surroundings<D>::gather_characters(const Box<D>& region, FunctionRef<void()> unload) {
  Box<D> searched = region;
  if (riders_.platform) {
    const Box<D> before = Frame<D>(riders_.from).to_world(Frame<D>(riders_.to).to_local(region));
    // A rider keeps upright while the platform turns, so its soles may be outside `before`.
    const double turn = turn_chord(riders_.from.rotation, riders_.to.rotation);
    searched = merged(region, inflated(before, 4 * turn * norm(half_size(region))));
  }
  company_.searched = merged(company_.searched, searched);
  if (!bodies_.has_driven(mask_)) return;
  bodies_.visit_driven(searched, mask_, [&](const Body<D>& other) {
    if (other.id == self_ || !intersects(bodies_.outline(other.id.index).bounds, searched))
      return true;
    company_.found = true;
    Pose<D> pose = other.pose;
    if (riders_.platform && (*riders_.is_behind)(other, riders_.platform)) {
      pose.position = Frame<D>(riders_.to).to_world(Frame<D>(riders_.from).to_local(pose.position));
    }
    gather_body(other, pose, region, unload);
    return true;
  });
}

template <int D>
void Surroundings<D>::gather_body(const Body<D>& body, const Pose<D>& pose, const Box<D>& region,
                                  FunctionRef<void()> unload) {
  const auto add_solid = [&](const Piece<D>& piece) {
    if (solids_.full()) unload();
    const Convex<D> convex = translated(piece.convex, -origin_);
    solids_.push_back({{convex, {&body, piece.label}, piece.front}, bounds(convex)});
    return true;
  };
  if constexpr (D == 3) {
    const auto add_triangles = [&](std::span<const TrianglePiece> pieces) {
      for (const TrianglePiece& piece : pieces) {
        if (triangles_.full()) unload();
        triangles_.add(piece, body, origin_);
      }
      return true;
    };
    visit_pieces(body.shape, pose, region, add_triangles, add_solid);
  } else {
    visit_pieces<D>(body.shape, pose, region, add_solid);
  }
}

template class Surroundings<2>;
template class Surroundings<3>;

}  // namespace surefoot::detail::movement
