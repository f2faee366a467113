// What is near a character, gathered once and then passed over many times.
//
// Positions are relative to where the move began, so they keep their digits anywhere in the world.
// The gathered set only saves work: every answer is the same whatever else it happens to hold.
#pragma once

#include <type_traits>
#include <variant>

#include <surefoot/character.hpp>

#include "base/bounded_list.hpp"
#include "movement/near_triangles.hpp"
#include "movement/vicinity.hpp"

namespace surefoot::detail::movement {

// Which bodies are obstacles.
template <int D>
struct Selection {
  // Bodies that have moved since this time of the world's clock are left out.
  std::uint64_t moved_by = ~std::uint64_t{0};
  bool characters = true;
  // If set, this body alone is an obstacle, and it is at `*pose`.
  const Body<D>* only = nullptr;
  const Pose<D>* pose = nullptr;
};

// Whether a character stands on `platform` and has yet to follow its last move.
template <int D>
using IsBehind = FunctionRef<bool(const Body<D>& character, BodyId platform)>;

// Characters on a platform are carried one after another. Those who are still to be carried are
// seen where they will be, or riders would block each other.
template <int D>
struct Riders {
  BodyId platform;
  Pose<D> from, to;
  const IsBehind<D>* is_behind = nullptr;
};

// Which characters a move could have depended on.
template <int D>
struct Company {
  Box<D> searched = empty_box<D>();  // In the world.
  bool found = false;
};

template <int D>
class Surroundings {
 public:
  Surroundings(const Bodies<D>& bodies, Vec<D> origin, std::uint32_t mask, BodyId self)
      : bodies_(bodies), origin_(origin), mask_(mask), self_(self) {}

  const Bodies<D>& bodies() const { return bodies_; }
  Vec<D> origin() const { return origin_; }
  const Company<D>& company() const { return company_; }

  // Lets `vicinity` stand in for the bodies that it keeps. The rest is as in its `Request`.
  void use(Vicinity<D>& vicinity, double radius, Vec<D> stride) {
    if constexpr (D == 3) vicinity.check(bodies_, mask_);
    vicinity_ = &vicinity;
    radius_ = radius;
    stride_ = stride;
  }

  void select(const Selection<D>& selection) {
    selection_ = selection;
    forget();
  }

  void set_riders(const Riders<D>& riders) {
    riders_ = riders;
    forget();
  }

  // Says where the next passes will look, so that one gathering serves them all. If one looks
  // further, there is a step or a drop, and the next gathering takes in `reserve` more.
  void expect(const Box<D>& region, Vec<D> reserve) {
    expected_ = region;
    reserve_ = reserve;
  }

  // Calls `visit(obstacle)` for at least each obstacle that is met on the path. `visit` returns
  // how far along the path it is still worth searching.
  template <class Visit>
  void visit(const Path<D>& path, const Visit& visit) {
    const Box<D> region = path.bounds();
    const auto pass = [&] {
      if constexpr (D == 3) triangles_.visit(path, region, visit);
      for (const NearSolid& solid : solids_) {
        if (intersects(solid.bounds, region)) visit(solid.obstacle);
      }
    };
    if (!encloses(gathered_, region)) gather(region, pass);
    if constexpr (D == 3) {
      if (covered_) vicinity_->visit(bodies_, origin_, path, region, visit);
    }
    pass();
  }

  // Calls `visit(obstacle)` for the piece that `touch` names, at least if it reaches into `region`.
  template <class Visit>
  void visit_one(const Touch<D>& touch, const Box<D>& region, const Visit& visit) {
    const auto is_it = [&](const Source<D>& source) {
      return source.label.primitive == touch.primitive && source.label.part == touch.part &&
             source.body->id == touch.body;
    };
    const auto pass = [&] {
      if constexpr (D == 3) {
        for (const NearTriangle& near : triangles_.all()) {
          if (is_it(near.source)) return visit(TriangleObstacle(near));
        }
      }
      for (const NearSolid& solid : solids_) {
        if (is_it(solid.obstacle.from)) return visit(solid.obstacle);
      }
    };
    if (!encloses(gathered_, region)) gather(region, pass);
    if constexpr (D == 3) {
      if (const auto kept = covered_ ? vicinity_->find(bodies_, origin_, touch) : std::nullopt) {
        return visit(TriangleObstacle(*kept));
      }
    }
    pass();
  }

 private:
  static constexpr int solid_capacity = 32;

  struct NearSolid {
    SolidObstacle<D> obstacle;
    Box<D> bounds;
  };

  void forget() { gathered_ = empty_box<D>(); }

  // If there is more than fits, `pass` is called on each full load, and the last one is left.
  void gather(const Box<D>& needed, FunctionRef<void()> pass);
  // Returns whether any solid bodies are left to gather.
  bool ask_vicinity();
  void gather_characters(const Box<D>& region, FunctionRef<void()> unload);
  void gather_body(const Body<D>& body, const Pose<D>& pose, const Box<D>& region,
                   FunctionRef<void()> unload);

  const Bodies<D>& bodies_;
  Vec<D> origin_;
  std::uint32_t mask_;
  BodyId self_;
  Selection<D> selection_;
  Riders<D> riders_;
  Company<D> company_;
  Box<D> expected_ = empty_box<D>();
  Vec<D> reserve_;
  Box<D> gathered_ = empty_box<D>();  // All that reaches into this is held.
  bool crowded_ = false;  // There was too much here, so only what is needed is gathered.
  bool covered_ = false;  // The vicinity holds its share of what is gathered.
  Vicinity<D>* vicinity_ = nullptr;
  double radius_ = 0;
  Vec<D> stride_;
  std::conditional_t<D == 3, NearTriangles, std::monostate> triangles_;
  BoundedList<NearSolid, solid_capacity> solids_;
};

}  // namespace surefoot::detail::movement
