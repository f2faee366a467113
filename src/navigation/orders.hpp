// A world's orders. Units of about one size that were sent to one point together form a squad, and
// so do all that follow one target. A squad shares one search from its goal (order_planning.cpp)
// and a formation (formation.cpp). Every few cells, each unit picks the furthest point of the way
// that it can walk straight to (order_steering.cpp). In between it only heads for that point
// (order_walking.cpp), until it arrives (order_arrivals.cpp).
//
// Each step has a budget of work for both. So the searches are part of the state, and only the
// walkable grids are caches.
#pragma once

#include <optional>

#include <surefoot/orders.hpp>

#include "crowd/units.hpp"
#include "navigation/search_tree.hpp"

namespace surefoot::detail {

enum class Steering : std::uint8_t {
  unplanned,  // It has not looked for a way yet.
  direct,     // Straight to its place or target.
  nearby,     // By a short search of its own, or by the one around a target.
  routed,     // By its squad's search.
  lost        // It waits for its squad's next search.
};

// One order of one unit.
struct UnitOrder {
  static constexpr std::uint32_t none = UINT32_MAX;

  UnitId unit;  // Null once the order has ended.
  std::uint32_t squad = 0;
  std::uint32_t next = none;  // The unit's next order.
  Steering steering = Steering::unplanned;
  bool is_queued = false;  // It comes after another of the unit's orders.
  bool is_paused = false;
  bool has_place = false, has_cursor = false;
  bool is_cut_off = false;   // Walls keep the unit from the goal itself.
  bool is_searched = false;  // Its squad's running search has come to it.
  bool is_in_reach = false;  // Of a target, as last reported.
  double speed = 0, reach = 0;
  double radius = 0;  // The unit's, when it joined its squad.
  Vec2 aim;
  // These two are lengths that the unit could have walked: until it next picks an aim, and since it
  // last made progress.
  double until_look = 0, stalled = 0;

  Vec2 place;
  Vec2 center;  // Of its formation, or where its target was when it last made progress.
  std::uint64_t user_data = 0;
  Cell cursor;             // The cell of its squad's way that it heads for.
  double lane = 0;         // How far to the side of the way it walks.
  double way_left = 0;     // From where it last picked an aim.
  double least_left = -1;  // What it must beat to make progress. Negative if not yet known.
};

// How badly a squad needs a new search.
enum class SearchNeed : std::uint8_t { none, outdated, lost };

struct Squad {
  const SearchTree& way() const { return trees[way_index]; }
  SearchTree& next_way() { return trees[1 - way_index]; }
  bool has_search() const { return is_searching || !way().roots().empty(); }

  BodyId target;
  Vec2 goal;          // Or the middle of the target.
  GridLayout layout;  // For the largest unit.
  double size_class = 0;
  std::uint32_t members = 0;  // Its orders that have not ended.

  bool has_formation = false;
  // How far the formation reaches from its centre: in a straight line, and on foot.
  double extent = 0, depth = 0;
  Vec2 approach;  // The direction in which the units come to it.
  // How far its units could have walked since one last arrived, or made progress away from the
  // formation. Unlike a unit's own, it also grows while they circle round their places.
  double stalled = 0;

  SearchNeed need = SearchNeed::none;
  bool is_searching = false;
  Vec2 searched_goal;         // As it was when the last search began.
  std::uint32_t waited = 0;   // Steps since it came to need a search.
  std::uint32_t checked = 0;  // Counts the chunks that were checked for changed walls.
  // Its way was taken over from an earlier order. It is its own after this many more searches.
  std::uint8_t searches_behind = 0;
  // The way and the next one take turns, so that a snapshot copies neither twice.
  std::uint8_t way_index = 0;
  std::array<SearchTree, 2> trees;
  SearchTree near_target;
  std::uint32_t near_target_step = 0;  // When that was searched.
};

// All that a snapshot keeps.
struct OrderState {
  Array<UnitOrder> orders;  // In the order in which they were given.
  Array<Squad> squads;
  Array<Arrival> arrivals;
  std::uint32_t steps = 0;       // It may wrap around.
  std::uint32_t first_look = 0;  // Where the last step ran out of work.
};

// All arguments have been checked.
class Orders {
 public:
  OrderState state;

  // `speeds` is empty, or has one for each unit.
  void give(const Bodies<2>& bodies, std::span<const UnitId> ids, const Order2& order,
            std::span<const double> speeds, bool is_queued);
  // These return whether they changed anything.
  bool cancel(UnitId unit);
  bool pause(UnitId unit, bool paused);
  std::size_t list(UnitId unit, std::span<OrderInfo2> list) const;

  // Before the crowd's step and after it.
  void steer(const Bodies<2>& bodies, Units& units, double dt);
  void list_arrivals(const Bodies<2>& bodies, Units& units);

  // Call it after `state` has been replaced.
  void link(const Units& units);

 private:
  // An order that is being carried out in this step.
  struct Walker {
    UnitOrder* order;
    Vec2 position;
    double radius;
    std::uint32_t dense, squad;
  };
  // What this step has found out about a squad.
  struct SquadView {
    std::uint32_t first = 0, count = 0;  // In `walkers_`.
    const Body<2>* body = nullptr;       // The target, unless that is a unit.
    Box2 bounds;                         // Of that body, or the centre of that unit.
    double target_radius = 0;            // Of that unit.
    double stalled = infinity;           // The least of its units', in radii.
    double total_speed = 0;              // Of its units.
    bool is_target_gone = false, settles = false, gives_up = false;
  };
  // A straight line to a target: its length until the two touch, and its direction.
  struct Gap {
    double length;
    Vec2 direction;
  };
  friend class OrderStep;

  std::uint32_t first_order(UnitId unit) const;
  std::uint32_t squad_for(const WallSurvey& walls, const Squad& wanted,
                          std::uint32_t first_allowed);
  void carry_over(const UnitOrder& replaced, UnitOrder& order);
  void drop(UnitOrder& order);
  void remove_ended(const Units& units);

  // order_walking.cpp
  void find_targets(const Bodies<2>& bodies, const Units& units);
  void regroup(const Bodies<2>& bodies, UnitOrder& order, const Disc& disc);
  Box2 gather_walkers(const Bodies<2>& bodies, Units& units);
  void sort_walkers();
  bool is_far_from_target(const Walker& walker, double dt) const;
  Gap gap_to_target(const Walker& walker) const;
  void set_velocity(const Bodies<2>& bodies, const Walker& walker, Units& units, double dt,
                    bool is_far);

  // order_arrivals.cpp
  void report(const UnitOrder& order, const Units& units, bool reached, std::uint32_t first_left);
  void end_order(UnitOrder& order, Units& units, bool reached);
  void check_arrival(const Bodies<2>& bodies, const Walker& walker, Units& units);

  Array<std::uint32_t> first_orders_;  // By a unit's slot.
  std::size_t ended_ = 0;              // How many of `state.orders` have.
  Array<ChunkGrid> grids_;             // A cache.
  // Scratch space.
  Array<Walker> walkers_, unsorted_;
  Array<SquadView> views_;
  Array<std::uint32_t> numbers_;
  Array<Cell> cells_;
  SearchTree search_;
};

// In a unit's radii. It has arrived this near to its place.
inline constexpr double at_place = 0.05;
// One that is `nearly_there` settles where it is once it could have walked so far without progress.
inline constexpr double patience_nearly_there = 100;

// Whether a unit is in its squad's formation, or within this many of its radii of it.
inline constexpr double nearly_there = 12;
inline bool is_at_formation(const Squad& squad, const UnitOrder& order, Vec2 position) {
  const double margin = nearly_there * order.radius;
  return (order.steering == Steering::direct || order.steering == Steering::nearby ||
          (order.steering == Steering::routed && order.way_left < squad.depth + margin)) &&
         norm(position - order.center) < squad.extent + margin;
}

// How near to its target a unit has arrived. Avoidance may keep it from quite touching.
inline double stopping_gap(const UnitOrder& order, double radius) {
  return max(order.reach, 0.25 * radius);
}

}  // namespace surefoot::detail
