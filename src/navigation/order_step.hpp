// The pathfinding that orders do in one step of the crowd.
#pragma once

#include "navigation/orders.hpp"

namespace surefoot::detail {

// A unit, or a place for one, while places are handed out.
struct FormationSpot {
  Vec2 position;
  std::uint32_t number;
};

class OrderStep {
 public:
  OrderStep(Orders& orders, const Bodies<2>& bodies, const Units& units, const Box2& region)
      : orders_(orders),
        state_(orders.state),
        bodies_(bodies),
        units_(units),
        walls_(bodies, region, ~0U) {}

  void form_new_squads();
  // Returns the work that it did, which the searches make up for.
  std::int64_t pick_aims(double dt);
  void plan(std::int64_t work_done);

 private:
  using Walker = Orders::Walker;

  std::span<Walker> walkers_of(const Squad& squad) const {
    const Orders::SquadView& view = orders_.views_[&squad - state_.squads.data()];
    return std::span(orders_.walkers_).subspan(view.first, view.count);
  }
  Squad& squad_of(const Walker& walker) const { return state_.squads[walker.squad]; }
  Disc disc_of(const Walker& walker) const {
    return {walker.position, walker.radius, squad_of(walker).layout.blocked_by};
  }

  // order_planning.cpp
  ChunkGrid& grid_for(const GridLayout& layout);
  bool fits(const Disc& disc);
  bool sees(const Disc& disc, Vec2 to);
  bool sees_within(const Disc& disc, Vec2 to, std::int64_t least_work);
  std::optional<Cell> entry_cell(const GridLayout& layout, const Disc& disc,
                                 const SearchTree* tree);
  bool start_near(SearchTree& tree, const GridLayout& layout, const Disc& disc, Vec2 toward,
                  double weight);
  void add_first_root(SearchTree& tree, Disc disc);
  void check_walls();
  Squad* most_in_need();
  void start_search(Squad& squad);
  bool has_come_to_all(Squad& squad);
  void search(Squad& squad);
  void finish_search(Squad& squad);
  void keep_paths(Squad& squad);
  void move_formations(Squad& squad);

  // formation.cpp
  void form(Squad& squad, std::span<const std::uint32_t> members, Vec2 center);
  bool is_at_goal(const Squad& squad, Vec2 root);
  bool is_standing(std::uint32_t dense) const;
  void visit_taken(const Box2& region, std::uint32_t dense,
                   FunctionRef<void(Vec2, double)> visit) const;
  void find_places(Squad& squad, std::uint32_t dense, Vec2 center, std::size_t count,
                   Array<FormationSpot>& places);
  Vec2 approach_position(const Walker& walker) const;
  void trade_places(const Walker& walker);
  bool is_taken(Vec2 place, const Walker& walker);
  double distance_to_free_spot(const Walker& walker, Vec2 direction, double limit);
  void leave_taken_place(const Walker& walker);

  // order_steering.cpp
  void look(const Walker& walker);
  Steering find_aim(const Walker& walker);
  Steering aim_at_end_of_way(const Walker& walker);
  bool sees_destination(const Walker& walker);
  bool aim_near_target(const Walker& walker);
  std::optional<Cell> aim_along(const Walker& walker, const SearchTree& tree, Cell cell);
  bool cuts_across(const Walker& walker, const SearchTree& tree, Cell cell);
  const SearchTree& newest_way(const Walker& walker) const;
  bool aim_along_way(const Walker& walker);
  bool aim_by_search(const Walker& walker, bool to_place);
  std::optional<std::size_t> furthest_in_sight(const Walker& walker, const SearchTree& tree);
  void keep_to_lane(const Walker& walker);
  void watch_progress(const Walker& walker);
  void watch_follower(const Walker& walker);

  Orders& orders_;
  OrderState& state_;
  const Bodies<2>& bodies_;
  const Units& units_;
  const Walls walls_;
  std::int64_t work_ = 0;  // What is left of the budget; see `SearchTree`.
};

// For `SearchTree::grow`. Searches near a unit or a goal mostly enter chunks that have been
// rasterized already.
inline constexpr bool on_known_ground = true;

inline void request_search(Squad& squad, SearchNeed need) {
  if (need > squad.need) squad.need = need;
}

}  // namespace surefoot::detail
