// The queries of a navigation mesh: paths, points, fields, links and what to draw.
#include "navigation.hpp"

using namespace surefoot;
using namespace surefoot::capi;

struct sft3_nav_path : NavPath {};
struct sft3_nav_field : NavField {};

namespace {

static_assert(SFT_CROSSED == int(LinkProgress::crossed) &&
              SFT_LINK_FAILED == int(LinkProgress::failed));

sft3_nav_link link_or_zeros(const NavLink* link) {
  return link != nullptr ? to_c(*link) : sft3_nav_link{};
}

sft_status return_point(const Found<Vec3>& found, sft3_nav_point* point) {
  *point = {};
  if (found) *point = {true, *found, {}};
  return status_of(found);
}

}  // namespace

sft3_nav_path* sft3_nav_path_create() { return new sft3_nav_path; }
void sft3_nav_path_destroy(sft3_nav_path* path) { delete path; }

sft_status sft3_find_path(const sft3_nav_mesh* mesh, sft3_vec from, sft3_vec to,
                          sft3_nav_path* path) {
  if (!non_null(mesh, path)) return null_argument();
  return status_of(mesh->get().find_path(from, to, *path));
}

sft_status sft3_path_cost(const sft3_nav_mesh* mesh, sft3_vec from, sft3_vec to, double max_cost,
                          sft3_nav_path* memory, double* cost) {
  if (!non_null(mesh, memory, cost)) return null_argument();
  const Found<double> found = mesh->get().path_cost(from, to, max_cost, *memory);
  *cost = found ? *found : unlimited;
  return status_of(found);
}

sft_status sft3_path_points(const sft3_nav_path* path, sft3_waypoint* points, size_t capacity,
                            size_t* count) {
  if (!non_null(path, count) || !list_is_valid(points, capacity)) return null_argument();
  const std::span<const NavWaypoint> all = path->points();
  for (size_t i = 0; i < std::min(all.size(), capacity); ++i) {
    points[i] = {all[i].position, all[i].link != nullptr, link_or_zeros(all[i].link), {}};
  }
  *count = all.size();
  return SFT_OK;
}

bool sft3_path_complete(const sft3_nav_path* path) { return non_null(path) && path->complete(); }
double sft3_path_length(const sft3_nav_path* path) { return non_null(path) ? path->length() : 0; }

sft_status sft3_nav_nearest(const sft3_nav_mesh* mesh, sft3_vec point, double max_distance,
                            sft3_nav_point* nearest) {
  if (!non_null(mesh, nearest)) return null_argument();
  return return_point(mesh->get().nearest(point, max_distance), nearest);
}

sft_status sft3_nav_random_point(const sft3_nav_mesh* mesh, uint64_t seed, sft3_nav_point* point) {
  if (!non_null(mesh, point)) return null_argument();
  return return_point(mesh->get().random_point(seed), point);
}

sft_status sft3_nav_walk(const sft3_nav_mesh* mesh, sft3_vec from, sft3_vec to,
                         sft3_nav_walk_end* end) {
  if (!non_null(mesh, end)) return null_argument();
  const Found<NavWalk> walk = mesh->get().walk(from, to);
  *end = {};
  if (walk) *end = {true, walk->position, walk->blocked, walk->normal, {}};
  return status_of(walk);
}

sft_status sft3_make_nav_field(const sft3_nav_mesh* mesh, sft3_vec goal, sft3_nav_field** field) {
  if (!clear_output(field) || !non_null(mesh)) return null_argument();
  const Result<NavField> made = mesh->get().make_field(goal);
  if (made) *field = new sft3_nav_field{*made};
  return status_of(made);
}

void sft3_nav_field_destroy(sft3_nav_field* field) { delete field; }

sft_status sft3_field_heading(const sft3_nav_field* field, sft3_vec point, sft3_heading* heading) {
  if (!non_null(field, heading)) return null_argument();
  const Found<NavHeading> found = field->heading(point);
  *heading = {};
  if (found) {
    const auto [corner, link, distance, complete] = *found;
    *heading = {true, corner, distance, complete, link != nullptr, link_or_zeros(link), {}};
  }
  return status_of(found);
}

sft_status sft3_field_random_point(const sft3_nav_field* field, uint64_t seed,
                                   sft3_nav_point* point) {
  if (!non_null(field, point)) return null_argument();
  return return_point(field->random_point(seed), point);
}

sft_status sft3_link_input(const sft3_nav_mesh* mesh, const sft3_nav_link* link, sft3_vec position,
                           double elapsed, double dt, sft3_input* input) {
  if (!non_null(mesh, link, input)) return null_argument();
  const Result<NavLink> given = from_c(*link);
  if (given) *input = to_c(link_input(mesh->get().settings(), *given, position, elapsed, dt));
  return status_of(given);
}

sft_status sft3_link_progress(const sft3_nav_mesh* mesh, const sft3_nav_link* link,
                              sft3_vec position, bool grounded, double elapsed,
                              uint32_t* progress) {
  if (!non_null(mesh, link, progress)) return null_argument();
  const Result<NavLink> given = from_c(*link);
  if (!given) return status_of(given);
  *progress = static_cast<uint32_t>(
      link_progress(mesh->get().settings(), *given, position, grounded, elapsed));
  return SFT_OK;
}

sft_status sft3_nav_polygons(const sft3_nav_mesh* mesh, sft3_box region, sft3_nav_corner* corners,
                             size_t capacity, size_t* count) {
  if (!non_null(mesh, count) || !list_is_valid(corners, capacity)) return null_argument();
  struct {
    std::span<sft3_nav_corner> room;
    size_t corners;
    uint32_t polygons;
  } list = {{corners, capacity}, 0, 0};
  const Status done = mesh->get().visit_polygons(from_c(region), [&list](const NavFace& face) {
    for (size_t i = 0; i < face.corners.size(); ++i, ++list.corners) {
      if (list.corners >= list.room.size()) continue;
      list.room[list.corners] = {face.corners[i], face.cost, list.polygons, face.walls[i] != 0, {}};
    }
    ++list.polygons;
  });
  *count = list.corners;
  return status_of(done);
}

sft_status sft3_nav_links(const sft3_nav_mesh* mesh, sft3_nav_link* links, size_t capacity,
                          size_t* count) {
  if (!non_null(mesh, count) || !list_is_valid(links, capacity)) return null_argument();
  const std::span<const NavLink> all = mesh->get().links();
  for (size_t i = 0; i < std::min(all.size(), capacity); ++i) links[i] = to_c(all[i]);
  *count = all.size();
  return SFT_OK;
}
