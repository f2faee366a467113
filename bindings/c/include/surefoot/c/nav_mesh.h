/// \file
/// Pathfinding in 3D: a navigation mesh (navmesh), its queries, and its zones, links and costs.
/// Queries first move the points that they are given to the nearest open floor. Y is up.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/character_types.h>
#include <surefoot/c/levels.h>

/// Where the feet of one kind of character can go.
typedef struct sft3_nav_mesh sft3_nav_mesh;

/// Who walks on a mesh. Start from `sft3_default_nav_settings`.
typedef struct sft3_nav_settings {
  /// A mesh keeps its shape, size, `step`, `slope`, `gravity`, `ledge_catch` and `mask`.
  sft3_character_def character;
  double jump;      ///< The height of a jump; 0 for none. By default 1.
  double speed;     ///< The horizontal speed in jumps and drops, in units/s. By default 5.
  double max_drop;  ///< The deepest drop that becomes a link. By default `SFT_UNLIMITED`.
  const uint32_t* materials;  ///< Up to 62 that can be given a cost.
  size_t material_count;
  uint64_t reserved[8];  ///< Zeros.
} sft3_nav_settings;

SFT_API sft3_nav_settings sft3_default_nav_settings(void);

/// Builds a mesh from the bodies that block the character, as they stand now. `settings` may be
/// null. In a build without Recast, this and the next fail with `SFT_UNSUPPORTED`.
SFT_API sft_status sft3_build_nav_mesh(const sft3_world* world, const sft3_nav_settings* settings,
                                       sft_pool* pool, sft3_nav_mesh** mesh);
/// Builds again the part near `changed`, which must hold the old and the new bounds of every body
/// that has changed. Zones, costs and the game's links stay.
SFT_API sft_status sft3_rebuild_nav_mesh(sft3_nav_mesh* mesh, const sft3_world* world,
                                         sft3_box changed, sft_pool* pool);

/// Checks and reads a stored mesh, in any build. The bytes are not needed afterwards.
SFT_API sft_status sft3_load_nav_mesh(const void* bytes, size_t size, sft3_nav_mesh** mesh);
/// Reads the mesh that `surefoot bake --navigation` put in a level. Without one, `SFT_BAD_DATA`.
SFT_API sft_status sft3_level_nav_mesh(const sft3_level* level, sft3_nav_mesh** mesh);
/// A copy is cheap, and a change to either mesh leaves the other as it was.
SFT_API sft_status sft3_copy_nav_mesh(const sft3_nav_mesh* mesh, sft3_nav_mesh** copy);
SFT_API void sft3_nav_mesh_destroy(sft3_nav_mesh* mesh);

/// Writes a mesh with its zones, links and costs. If `size` exceeds `capacity`, the bytes are of no
/// use.
SFT_API sft_status sft3_store_nav_mesh(const sft3_nav_mesh* mesh, void* bytes, size_t capacity,
                                       size_t* size);
/// What it was made for. `materials` lasts until the mesh changes.
SFT_API sft_status sft3_get_nav_settings(const sft3_nav_mesh* mesh, sft3_nav_settings* settings);

/// How a link is crossed.
enum sft_link_kind {
  SFT_LINK_WALK = 0,         ///< Straight on: off a ledge, or over ground that the mesh leaves out.
  SFT_LINK_JUMP = 1,         ///< With a jump at the start.
  SFT_LINK_LADDER = 2,       ///< Up and then across, or across and then down.
  SFT_LINK_TELEPORT = 3,     ///< At once.
  SFT_LINK_CUSTOM = 4,       ///< By the game, as on a lift.
  SFT_LINK_DROP_UNDER = 5,   ///< Off a ledge, straight away from `to`, and back under it.
  SFT_LINK_RUNNING_JUMP = 6  ///< With a jump after a run of one radius.
};

/// A one-way connection between two places on a mesh.
typedef struct sft3_nav_link {
  sft3_vec from, to;
  double cost;           ///< The length of a walk that is as good. 0 means the link's own length.
  uint64_t user_data;    ///< Reported in paths, and for agents on the link.
  uint32_t kind;         ///< An `sft_link_kind`.
  uint64_t reserved[4];  ///< Zeros.
} sft3_nav_link;

/// A box in which the floor is closed, or costs more. Start from `sft3_default_nav_zone`.
typedef struct sft3_nav_zone {
  sft3_box box;    ///< The obstacle itself. Paths keep the character's radius from a closed one.
  double heading;  ///< Degrees about the upright through the box's centre: 90 turns +Z into +X.
  /// A walk in it counts this many times its length, from 1. By default `SFT_UNLIMITED`: closed.
  double cost;
  uint64_t reserved[8];  ///< Zeros.
} sft3_nav_zone;

SFT_API sft3_nav_zone sft3_default_nav_zone(void);

/// Names a zone or a link that the game added to a mesh. 0 is none.
typedef uint32_t sft_nav_id;

/// Cuts a zone into the mesh, for a door, a building or mud. `id` may be null.
SFT_API sft_status sft3_nav_add_zone(sft3_nav_mesh* mesh, const sft3_nav_zone* zone,
                                     sft_nav_id* id);
/// Adds a link, such as a ladder. Both ends must be on the mesh. `id` may be null.
SFT_API sft_status sft3_nav_add_link(sft3_nav_mesh* mesh, const sft3_nav_link* link,
                                     sft_nav_id* id);
/// Takes either out again.
SFT_API sft_status sft3_nav_remove(sft3_nav_mesh* mesh, sft_nav_id id);
/// Makes a walk on one of the settings' `materials` count `cost` times its length, from 1.
/// `SFT_UNLIMITED` closes it.
SFT_API sft_status sft3_nav_set_material_cost(sft3_nav_mesh* mesh, uint32_t material, double cost);

/// The result of a search, and the memory for it. Use one again, and give each thread its own.
typedef struct sft3_nav_path sft3_nav_path;

SFT_API sft3_nav_path* sft3_nav_path_create(void);
SFT_API void sft3_nav_path_destroy(sft3_nav_path* path);

/// Finds a short path. If `to` cannot be reached, it leads to the nearest place that can.
SFT_API sft_status sft3_find_path(const sft3_nav_mesh* mesh, sft3_vec from, sft3_vec to,
                                  sft3_nav_path* path);
/// About what that path costs, or `SFT_UNLIMITED` if there is no complete one within `max_cost`,
/// which also bounds the search. `memory` is left with no points.
SFT_API sft_status sft3_path_cost(const sft3_nav_mesh* mesh, sft3_vec from, sft3_vec to,
                                  double max_cost, sft3_nav_path* memory, double* cost);

/// A corner of a path.
typedef struct sft3_waypoint {
  sft3_vec position;
  bool has_link;  ///< `link` leads to the next waypoint. Otherwise a straight walk does.
  sft3_nav_link link;
  uint64_t reserved[2];  ///< Zeros.
} sft3_waypoint;

/// From the start to the end. `count` may exceed `capacity`.
SFT_API sft_status sft3_path_points(const sft3_nav_path* path, sft3_waypoint* points,
                                    size_t capacity, size_t* count);
/// Whether it joins the two points that were asked for.
SFT_API bool sft3_path_complete(const sft3_nav_path* path);
/// The sum of the distances between its points.
SFT_API double sft3_path_length(const sft3_nav_path* path);

/// A point of open floor. If `found` is false, the rest is zeros.
typedef struct sft3_nav_point {
  bool found;
  sft3_vec position;
  uint64_t reserved[2];  ///< Zeros.
} sft3_nav_point;

/// The nearest one. A point within a step of the floor goes straight up or down.
SFT_API sft_status sft3_nav_nearest(const sft3_nav_mesh* mesh, sft3_vec point, double max_distance,
                                    sft3_nav_point* nearest);
/// Any one, which may be cut off from the rest. Over all seeds, they are spread evenly.
SFT_API sft_status sft3_nav_random_point(const sft3_nav_mesh* mesh, uint64_t seed,
                                         sft3_nav_point* point);

/// The end of a straight walk. `found` is false only if the mesh has no open floor.
typedef struct sft3_nav_walk_end {
  bool found;
  sft3_vec position;
  bool blocked;          ///< The edge of the mesh stopped it.
  sft3_vec normal;       ///< That edge's: horizontal, and into the mesh.
  uint64_t reserved[2];  ///< Zeros.
} sft3_nav_walk_end;

/// Walks straight toward `to`, whatever its height, until the mesh ends: a raycast on the floor.
SFT_API sft_status sft3_nav_walk(const sft3_nav_mesh* mesh, sft3_vec from, sft3_vec to,
                                 sft3_nav_walk_end* end);

/// The way to one goal from everywhere, on a mesh as it was when the field was made.
typedef struct sft3_nav_field sft3_nav_field;

/// Searches the whole mesh once, for any number of characters with the same goal.
SFT_API sft_status sft3_make_nav_field(const sft3_nav_mesh* mesh, sft3_vec goal,
                                       sft3_nav_field** field);
SFT_API void sft3_nav_field_destroy(sft3_nav_field* field);

/// Where a field leads from a point. `found` is false only if the mesh has no open floor.
typedef struct sft3_heading {
  bool found;
  sft3_vec corner;  ///< The next corner, the start of the next link, or the end of the way.
  double distance;  ///< About how far the end of the way is, costs included.
  bool complete;    ///< False if the way ends at the nearest place that can be reached.
  bool has_link;    ///< `link` starts at `corner`.
  sft3_nav_link link;
  uint64_t reserved[2];  ///< Zeros.
} sft3_heading;

SFT_API sft_status sft3_field_heading(const sft3_nav_field* field, sft3_vec point,
                                      sft3_heading* heading);
/// A point from which the goal can be reached. Over all seeds, they are spread evenly.
SFT_API sft_status sft3_field_random_point(const sft3_nav_field* field, uint64_t seed,
                                           sft3_nav_point* point);

/// How far a character has got on a link.
enum sft_link_progress { SFT_UNDER_WAY = 0, SFT_CROSSED = 1, SFT_LINK_FAILED = 2 };

/// To take a character of your own over a link: its input for the next `dt` seconds, when it set
/// off from the link's start `elapsed` seconds ago. It is empty for a teleport and a custom link.
SFT_API sft_status sft3_link_input(const sft3_nav_mesh* mesh, const sft3_nav_link* link,
                                   sft3_vec position, double elapsed, double dt, sft3_input* input);
/// Gives an `sft_link_progress`: whether it has arrived, or has fallen short or run out of time.
SFT_API sft_status sft3_link_progress(const sft3_nav_mesh* mesh, const sft3_nav_link* link,
                                      sft3_vec position, bool grounded, double elapsed,
                                      uint32_t* progress);

/// A corner of one of a mesh's polygons.
typedef struct sft3_nav_corner {
  sft3_vec position;
  double cost;       ///< The polygon's, for each unit of length. `SFT_UNLIMITED` if it is closed.
  uint32_t polygon;  ///< Counts the polygons of the list from 0.
  bool wall;         ///< The edge to the polygon's next corner is an edge of the mesh.
  uint64_t reserved[2];  ///< Zeros.
} sft3_nav_corner;

/// For drawing: the corners, in order, of each polygon whose bounds reach into `region`. `count`
/// may exceed `capacity`.
SFT_API sft_status sft3_nav_polygons(const sft3_nav_mesh* mesh, sft3_box region,
                                     sft3_nav_corner* corners, size_t capacity, size_t* count);
/// The open links, with their ends on the mesh. `count` may exceed `capacity`.
SFT_API sft_status sft3_nav_links(const sft3_nav_mesh* mesh, sft3_nav_link* links, size_t capacity,
                                  size_t* count);
// NOLINTEND(modernize-use-using)
