// Plays manoeuvres from one place, and gathers where they end.
#pragma once

#include <span>
#include <vector>

#include "audit/places.hpp"

namespace surefoot::app::audit {

/// The base of the tactics, which choose the manoeuvres.
class Trier {
 protected:
  /// With `regions`, a flight also comes down on the known places of other regions.
  Trier(const Site& site, const Pilot& pilot, const Places& places, Index from,
        std::span<const Index> regions);

  Outcome attempt(const Manoeuvre& manoeuvre, const Notes& notes = {});
  /// Attempts a leap, and then others that end on what it passed over or by.
  void fly(const Manoeuvre& leap);
  /// Whether a place is in another region.
  [[nodiscard]] bool is_elsewhere(Index place) const;

  const Site& site_;
  const Pilot& pilot_;
  const Places& places_;
  std::span<const Index> regions_;
  Index from_;
  const Place& place_;
  Trials trials_;

 private:
  void let_go_on_the_way(Manoeuvre leap, std::span<const Vec3> flight, bool has_fallen_out);
  void hop_aside(std::span<const Vec3> flight);
  [[nodiscard]] Found<Hit3> ball_down(Vec3 soles, double radius) const;
  [[nodiscard]] bool is_known(Index to) const;
  [[nodiscard]] bool is_news(Vec3 over, const Hit3& floor) const;
  [[nodiscard]] bool is_visited(Vec3 point) const;

  std::vector<Vec3> hopped_;
};

}  // namespace surefoot::app::audit
