#include "movement/queries.hpp"

#include "movement/box_face.hpp"

namespace surefoot::detail::movement {
namespace {

// For a gap to a face that is solid from this side.
std::optional<Contact<3>> resting_contact_at(const Gap<3>& gap, const Feature<3>& face,
                                             const Collider<3>& collider) {
  if (gap.size > stopping_gap(collider) || collider.is_inside(gap.size)) return std::nullopt;
  return Contact<3>{gap.size, gap.normal, gap.point, gap.normal, face};
}

template <int D, class Obstacle>
std::optional<Contact<D>> resting_contact_with(const Obstacle& obstacle,
                                               const Collider<D>& collider,
                                               [[maybe_unused]] Vec<D> origin, Vec<D> at,
                                               Vec<D> direction) {
  if constexpr (std::is_same_v<Obstacle, TriangleObstacle>) {
    auto quick = resting_contact_on(TriangleFace(obstacle.piece()), obstacle.feature(), collider,
                                    origin, at);
    if (quick || !collider.is_box()) return quick;
  } else if constexpr (D == 3) {
    if (const auto gap = gap_over_box_face(obstacle.convex, collider, at))
      return resting_contact_at(*gap, obstacle.feature(), collider);
  }
  // A box may touch a face by so little of its corner that it would slip past.
  if (collider.is_box()) {
    std::optional<Impact<D>> impact;
    Sweep<D>(collider, at, unit_or(direction, {}), 0, IfInside::pass).test(obstacle, impact);
    return impact && impact->contact.on_face() ? std::optional(impact->contact) : std::nullopt;
  }
  const Gap<D> gap = obstacle.gap(collider, at);
  const Vec<D> front = obstacle.front();
  if (gap.size > stopping_gap(collider) || collider.is_inside(gap.size) ||
      (front != Vec<D>{} && !is_solid_side(collider, at, front, gap))) {
    return std::nullopt;
  }
  const Contact<D> contact = contact_with(obstacle, gap);
  return contact.on_face() ? std::optional(contact) : std::nullopt;
}

}  // namespace

template <int D>
std::optional<Impact<D>> first_impact(Surroundings<D>& around, const Collider<D>& collider,
                                      Vec<D> from, Vec<D> direction, double distance,
                                      IfInside if_inside) {
  Sweep<D> sweep(collider, from, direction, distance, if_inside);
  return sweep.run([&](const Path<D>& path, const auto& test) { around.visit(path, test); });
}

template <int D>
std::optional<Contact<D>> resting_contact_on_piece(Surroundings<D>& around, const Feature<D>& face,
                                                   const Collider<D>& collider, Vec<D> at,
                                                   Vec<D> direction) {
  std::optional<Contact<D>> contact;
  around.visit_one(face, collider, at, [&](const auto& obstacle) {
    contact = resting_contact_with(obstacle, collider, around.origin(), at, direction);
  });
  return contact;
}

template <int D>
std::optional<SolidObstacle<D>> character_obstacle(const Body<D>& character, Vec<D> place,
                                                   Vec<D> origin, const Box<D>& region) {
  std::optional<SolidObstacle<D>> found;
  visit_pieces<D>(character.shape, {place}, translated(region, origin), [&](const Piece<D>& piece) {
    found = obstacle_of(piece, character, origin);
    return true;
  });
  return found;
}

template <int D>
std::optional<Impact<D>> impact_with_body(const Body<D>& body, const Pose<D>& pose, Vec<D> origin,
                                          const Collider<D>& collider, Vec<D> from,
                                          Vec<D> displacement, IfInside if_inside) {
  Sweep<D> sweep(collider, from, unit_or(displacement, {}), norm(displacement), if_inside);
  return sweep.run([&](const Path<D>& path, const auto& test) {
    visit_obstacles(body, pose, origin, path.bounds(), test);
  });
}

template <int D>
std::optional<Impact<D>> first_solid_impact(const Bodies<D>& bodies, std::uint32_t mask,
                                            const Collider<D>& collider, Vec<D> position,
                                            Vec<D> displacement, BodyFilter<D> counts) {
  std::optional<Impact<D>> best;
  Sweep<D> sweep(collider, {}, unit_or(displacement, {}), norm(displacement), IfInside::pass);
  const Box<D> region = sweep.path().bounds();
  bodies.visit_solids(translated(region, position), mask, [&](const Body<D>& body) {
    if (!counts(body)) return true;
    visit_obstacles(body, body.pose, position, region,
                    [&](const auto& obstacle) { sweep.test(obstacle, best); });
    return true;
  });
  return best;
}

template <int D>
std::optional<ConstraintPlane<D>> solid_plane(const Actor<D>& actor, Vec<D> place,
                                              Vec<D> displacement, BodyFilter<D> counts) {
  if (displacement == Vec<D>{}) return std::nullopt;
  const auto impact =
      first_solid_impact(actor.bodies, actor.profile.def().mask,
                         actor.profile.collider(place).without_skin(), place, displacement, counts);
  if (!impact) return std::nullopt;
  const Vec<D> normal = impact->contact.normal;
  return ConstraintPlane<D>{
      normal,
      min(dot(normal, unit_or(displacement, {})) * impact->distance - impact->contact.gap, 0)};
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                    \
  template std::optional<Impact<D>> first_impact(Surroundings<D>&, const Collider<D>&, Vec<D>,     \
                                                 Vec<D>, double, IfInside);                        \
  template std::optional<Contact<D>> resting_contact_on_piece(Surroundings<D>&, const Feature<D>&, \
                                                              const Collider<D>&, Vec<D>, Vec<D>); \
  template std::optional<SolidObstacle<D>> character_obstacle(const Body<D>&, Vec<D>, Vec<D>,      \
                                                              const Box<D>&);                      \
  template std::optional<Impact<D>> impact_with_body(                                              \
      const Body<D>&, const Pose<D>&, Vec<D>, const Collider<D>&, Vec<D>, Vec<D>, IfInside);       \
  template std::optional<Impact<D>> first_solid_impact(                                            \
      const Bodies<D>&, std::uint32_t, const Collider<D>&, Vec<D>, Vec<D>, BodyFilter<D>);         \
  template std::optional<ConstraintPlane<D>> solid_plane(const Actor<D>&, Vec<D>, Vec<D>,          \
                                                         BodyFilter<D>);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
