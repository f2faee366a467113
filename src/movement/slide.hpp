// Motion that slides along whatever it meets, whether wall, floor or ceiling.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail {

// Moves `at` by `displacement`. `goes_on` is told of each contact, and returns false to stop there.
void slide(const Walker& walker, Vec3& at, Vec3 displacement,
           FunctionRef<bool(const Contact&)> goes_on);

// Rises by `distance`. Returns false if a ceiling ended it.
bool rise(Walker& walker, double distance);

struct Descent {
  Vec3 position;
  std::optional<Footing> footing;  // Empty if it found nothing to stand on.
  double slide = 1;                // The sine of the slope that it was last sliding down.
};

// Sinks by `depth`, sliding down steep faces, until `footing_at` takes a contact for ground or
// steep faces hold it with nowhere to slide.
Descent descend(const Walker& walker, Vec3 from, double depth,
                FunctionRef<std::optional<Footing>(const Contact&, Vec3 at)> footing_at);

}  // namespace surefoot::detail
