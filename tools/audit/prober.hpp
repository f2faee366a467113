// Plays manoeuvres from one node, and collects where they end.
#pragma once

#include <span>
#include <vector>

#include "audit/graph.hpp"

namespace surefoot::app::audit {

/// The base of `Planner`, which chooses the manoeuvres.
class Prober {
 protected:
  /// If `regions` is given, leaps also try to land on known nodes of other regions.
  Prober(const Context& context, const Bot& bot, const Graph& graph, Index from,
         std::span<const Index> regions);

  Outcome attempt(const Manoeuvre& manoeuvre, const Trace& trace = {});
  /// Plays a leap, then variants that land on the floors under and beside its flight.
  void try_leap(const Manoeuvre& leap);
  [[nodiscard]] bool is_in_other_region(Index node) const;

  const Context& context_;
  const Bot& bot_;
  const Graph& graph_;
  std::span<const Index> regions_;
  Index from_;
  const Node& node_;
  Expansion expansion_;

 private:
  void land_under_flight(Manoeuvre leap, std::span<const Vec3> flight, bool has_fallen_out);
  void land_beside_flight(std::span<const Vec3> flight);
  [[nodiscard]] Found<Hit3> cast_sphere_down(Vec3 feet, double radius) const;
  [[nodiscard]] bool is_known(Index to) const;
  [[nodiscard]] bool is_new_floor(Vec3 over, const Hit3& floor) const;
  [[nodiscard]] bool is_visited(Vec3 point) const;

  std::vector<Vec3> aimed_at_;
};

}  // namespace surefoot::app::audit
