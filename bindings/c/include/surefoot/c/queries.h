/// \file
/// Raycasts, shape casts (sweeps) and overlap queries. A miss is not an error: the hit's
/// `found` is false. A null filter is the default one. A call that fills a list writes the first
/// `capacity` results, and sets `count` to the total, which may be more.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/world.h>

/// Which bodies a query sees. Start from `sft_default_filter`.
typedef struct sft_filter {
  /// One body to leave out, such as the shooter.
  sft_id ignore;
  /// A body is seen if it is in one of these layers. By default all.
  uint32_t mask;
  /// Whether triggers are seen too.
  bool triggers;
  /// An optional final test of each body. It must not change the world, and is called in no fixed
  /// order.
  bool (*accept)(void* context, sft_id body, uint64_t user_data);
  void* context;
  uint64_t reserved[2];  ///< Zeros.
} sft_filter;

SFT_API sft_filter sft_default_filter(void);

/// A half line, or the first `max_distance` of it.
typedef struct sft3_ray {
  sft3_vec origin;
  /// Of any length.
  sft3_vec direction;
  /// `SFT_UNLIMITED` for no end.
  double max_distance;
} sft3_ray;

/// As in 3D.
typedef struct sft2_ray {
  sft2_vec origin;
  sft2_vec direction;
  double max_distance;
} sft2_ray;

/// Where a query hit a body. On a miss every field is zero.
typedef struct sft3_hit {
  sft_id body;
  uint64_t user_data;
  /// Which child of a compound; which triangle, edge or cell; and its material or tile.
  uint32_t part, primitive, material;
  bool found;
  /// The ray or the sweep began inside the shape, and `distance` is 0.
  bool started_inside;
  /// How far a ray or a sweep travelled. For other queries the gap, or the negated penetration
  /// depth.
  double distance;
  /// `distance` as a fraction of a sweep's displacement or a ray's `max_distance`.
  double fraction;
  /// On the surface that was hit.
  sft3_vec point;
  /// The unit contact normal, away from what was hit. On an edge it is slanted.
  sft3_vec normal;
  /// The unit normal of the face itself.
  sft3_vec surface_normal;
  uint64_t reserved[2];  ///< Zeros.
} sft3_hit;

/// As in 3D.
typedef struct sft2_hit {
  sft_id body;
  uint64_t user_data;
  uint32_t part, primitive, material;
  bool found;
  bool started_inside;
  double distance;
  double fraction;
  sft2_vec point;
  sft2_vec normal;
  sft2_vec surface_normal;
  uint64_t reserved[2];  ///< Zeros.
} sft2_hit;

/// A ray's first hit.
SFT_API sft_status sft2_cast_ray(const sft2_world* world, sft2_ray ray, const sft_filter* filter,
                                 sft2_hit* hit);
SFT_API sft_status sft3_cast_ray(const sft3_world* world, sft3_ray ray, const sft_filter* filter,
                                 sft3_hit* hit);

/// Whether a ray hits anything, which is faster to find.
SFT_API sft_status sft2_cast_ray_any(const sft2_world* world, sft2_ray ray,
                                     const sft_filter* filter, bool* found);
SFT_API sft_status sft3_cast_ray_any(const sft3_world* world, sft3_ray ray,
                                     const sft_filter* filter, bool* found);

/// Every body that a ray hits, the nearest first.
SFT_API sft_status sft2_cast_ray_all(const sft2_world* world, sft2_ray ray,
                                     const sft_filter* filter, sft2_hit* hits, size_t capacity,
                                     size_t* count);
SFT_API sft_status sft3_cast_ray_all(const sft3_world* world, sft3_ray ray,
                                     const sft_filter* filter, sft3_hit* hits, size_t capacity,
                                     size_t* count);

/// The first hit of each ray. An invalid ray is a miss, and the first such error is returned.
SFT_API sft_status sft2_cast_rays(const sft2_world* world, const sft2_ray* rays, size_t count,
                                  const sft_filter* filter, sft_pool* pool, sft2_hit* hits);
SFT_API sft_status sft3_cast_rays(const sft3_world* world, const sft3_ray* rays, size_t count,
                                  const sft_filter* filter, sft_pool* pool, sft3_hit* hits);

/// A shape cast: the first hit as a shape moves from `pose` by `displacement`, without rotating.
SFT_API sft_status sft2_sweep(const sft2_world* world, const sft2_shape* shape, sft2_pose pose,
                              sft2_vec displacement, const sft_filter* filter, sft2_hit* hit);
SFT_API sft_status sft3_sweep(const sft3_world* world, const sft3_shape* shape, sft3_pose pose,
                              sft3_vec displacement, const sft_filter* filter, sft3_hit* hit);

/// Every body that a shape cast hits, the nearest first.
SFT_API sft_status sft2_sweep_all(const sft2_world* world, const sft2_shape* shape, sft2_pose pose,
                                  sft2_vec displacement, const sft_filter* filter, sft2_hit* hits,
                                  size_t capacity, size_t* count);
SFT_API sft_status sft3_sweep_all(const sft3_world* world, const sft3_shape* shape, sft3_pose pose,
                                  sft3_vec displacement, const sft_filter* filter, sft3_hit* hits,
                                  size_t capacity, size_t* count);

/// Whether anything touches or overlaps a shape at `pose`.
SFT_API sft_status sft2_overlap_any(const sft2_world* world, const sft2_shape* shape,
                                    sft2_pose pose, const sft_filter* filter, bool* found);
SFT_API sft_status sft3_overlap_any(const sft3_world* world, const sft3_shape* shape,
                                    sft3_pose pose, const sft_filter* filter, bool* found);

/// Every body that touches or overlaps a shape at `pose`, the deepest first.
SFT_API sft_status sft2_overlap_all(const sft2_world* world, const sft2_shape* shape,
                                    sft2_pose pose, const sft_filter* filter, sft2_hit* hits,
                                    size_t capacity, size_t* count);
SFT_API sft_status sft3_overlap_all(const sft3_world* world, const sft3_shape* shape,
                                    sft3_pose pose, const sft_filter* filter, sft3_hit* hits,
                                    size_t capacity, size_t* count);

/// The body that is nearest to a shape, or deepest in it, within `max_distance`.
SFT_API sft_status sft2_nearest(const sft2_world* world, const sft2_shape* shape, sft2_pose pose,
                                double max_distance, const sft_filter* filter, sft2_hit* hit);
SFT_API sft_status sft3_nearest(const sft3_world* world, const sft3_shape* shape, sft3_pose pose,
                                double max_distance, const sft_filter* filter, sft3_hit* hit);

/// The first surface at or below a point. Characters are not floors.
SFT_API sft_status sft2_floor_under(const sft2_world* world, sft2_vec point,
                                    const sft_filter* filter, sft2_hit* hit);
SFT_API sft_status sft3_floor_under(const sft3_world* world, sft3_vec point,
                                    const sft_filter* filter, sft3_hit* hit);

/// Two bodies that touch or overlap.
typedef struct sft_pair {
  sft_id a, b;
} sft_pair;

/// All such pairs, in a fixed order.
SFT_API sft_status sft2_overlapping_pairs(const sft2_world* world, const sft_filter* filter,
                                          sft_pool* pool, sft_pair* pairs, size_t capacity,
                                          size_t* count);
SFT_API sft_status sft3_overlapping_pairs(const sft3_world* world, const sft_filter* filter,
                                          sft_pool* pool, sft_pair* pairs, size_t capacity,
                                          size_t* count);
// NOLINTEND(modernize-use-using)
