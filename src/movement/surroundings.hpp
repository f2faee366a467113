// What is near a character, gathered once and then passed over many times.
//
// Positions are relative to where the move began, so they keep their digits anywhere in the world.
// The gathered set only saves work: every answer is the same whatever else it happens to hold.
#pragma once

#include "base/bounded_list.hpp"
#include "movement/obstacles.hpp"
#include "simd/dispatch.hpp"

namespace surefoot::detail {

// Which bodies are obstacles.
struct Selection {
  // Bodies that have moved since this time of the world's clock are left out.
  std::uint64_t moved_by = ~std::uint64_t{0};
  bool characters = true;
  // If set, this body alone is an obstacle, and it is at `*pose`.
  const Body<3>* only = nullptr;
  const Pose3* pose = nullptr;
};

// Characters on a platform are carried one after another. Those who are still to be carried are
// seen where they will be, or riders would block each other.
struct Riders {
  BodyId platform;
  Pose3 from, to;
  // Whether a character stands on `platform` and has yet to follow its last move.
  const FunctionRef<bool(const Body<3>& character, BodyId platform)>* is_behind = nullptr;
};

// Which characters a move could have depended on.
struct Company {
  Box3 searched = empty_box<3>();  // In the world.
  bool found = false;
};

class Surroundings {
 public:
  Surroundings(const Bodies<3>& bodies, Vec3 origin, std::uint32_t mask, BodyId self)
      : bodies_(bodies), origin_(origin), mask_(mask), self_(self) {}

  const Bodies<3>& bodies() const { return bodies_; }
  Vec3 origin() const { return origin_; }
  const Company& company() const { return company_; }

  void select(const Selection& selection) {
    selection_ = selection;
    forget();
  }

  void set_riders(const Riders& riders) {
    riders_ = riders;
    forget();
  }

  // Says where the next passes will look, so that one gathering serves them all.
  void expect(const Box3& region) { expected_ = region; }

  // Calls `visit(obstacle)` for at least each obstacle that `figure` meets on its way.
  template <class Visit>
  void visit(const Figure& figure, Vec3 from, Vec3 displacement, const Visit& visit) {
    const Box3 region = swept(translated(figure.bounds, from), displacement);
    const FloatCapsuleSweep sweep = rounded(figure, from, displacement, region);
    const auto pass = [&] {
      std::uint8_t survivors[triangle_capacity];
      const int count =
          kernels_.screen(packs_, static_cast<int>(triangles_.size()), sweep, survivors);
      for (int i = 0; i < count; ++i) visit(TriangleObstacle(triangles_[survivors[i]]));
      for (const NearSolid& solid : solids_) {
        if (intersects(solid.bounds, region)) visit(solid.obstacle);
      }
    };
    if (!encloses(gathered_, region)) gather(region, pass);
    pass();
  }

 private:
  static constexpr int triangle_capacity = 192;
  static constexpr int solid_capacity = 32;

  struct NearSolid {
    SolidObstacle obstacle;
    Box3 bounds;
  };

  static FloatCapsuleSweep rounded(const Figure& figure, Vec3 from, Vec3 displacement,
                                   const Box3& region);

  void forget() { gathered_ = empty_box<3>(); }

  // If there is more than fits, `pass` is called on each full load, and the last one is left.
  void gather(const Box3& needed, FunctionRef<void()> pass);
  void gather_characters(const Box3& region, FunctionRef<void()> unload);
  void gather_body(const Body<3>& body, const Pose3& pose, const Box3& region,
                   FunctionRef<void()> unload);
  void add(const TrianglePiece& piece, const Body<3>& body);

  const Bodies<3>& bodies_;
  const TriangleKernels& kernels_ = kernels().triangles;
  Vec3 origin_;
  std::uint32_t mask_;
  BodyId self_;
  Selection selection_;
  Riders riders_;
  Company company_;
  Box3 expected_ = empty_box<3>();
  Box3 gathered_ = empty_box<3>();  // All that reaches into this is held.
  bool crowded_ = false;            // There was too much here, so only what is needed is gathered.
  BoundedList<NearTriangle, triangle_capacity> triangles_;
  BoundedList<NearSolid, solid_capacity> solids_;
  TrianglePack packs_[triangle_capacity / lane_count];
};

}  // namespace surefoot::detail
