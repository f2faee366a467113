/// \file
/// Level files: OBJ, glTF, GLB and brush maps in 3D, Tiled maps, LDtk projects and plain grids in
/// 2D, and baked levels in both.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/world.h>

/// A loaded level: a list of items.
typedef struct sft2_level sft2_level;
typedef struct sft3_level sft3_level;

/// What an item is.
enum sft_item_kind {
  SFT_SOLID = 0,     ///< The level's own geometry.
  SFT_PART = 1,      ///< Geometry that is to be a body of its own, such as a door.
  SFT_MARKER = 2,    ///< A named place, such as a spawn point. In 2D its shape is what it covers.
  SFT_MATERIAL = 3,  ///< The name of a material. The first is that of material 0, and so on.
  SFT_LAYER = 4,     ///< A map's layer of tiles, in `data`.
  SFT_DATA = 5,    ///< Other bytes. Of class "warning", the text is in `name`. Of class "property",
                   ///< it is the key `name` of the last item of another kind, with its value.
  SFT_TRIGGER = 6  ///< A volume that blocks nothing: add it as a trigger.
};

/// One item of a level. Its pointers are valid as long as the level is.
typedef struct sft3_item {
  /// An `sft_item_kind`.
  uint32_t kind;
  /// In UTF-8, and never null.
  const char* name;
  const char* class_name;
  sft3_pose pose;
  /// Relative to `pose`, or null. The level owns it: do not destroy it.
  sft3_shape* shape;
  const void* data;
  size_t data_size;
} sft3_item;

/// As in 3D.
typedef struct sft2_item {
  uint32_t kind;
  const char* name;
  const char* class_name;
  sft2_pose pose;
  sft2_shape* shape;
  const void* data;
  size_t data_size;
} sft2_item;

/// Zero is each field's default. A list of names ends with a null, and `*` stands for any text.
typedef struct sft3_level_options {
  double scale;                 ///< Multiplies every coordinate. 0 means 1.
  bool z_up;                    ///< The file's +Z is up, and is turned into +Y.
  const char* const* skip;      ///< Objects to leave out.
  const char* const* separate;  ///< Objects to keep apart, as items of kind `SFT_PART`.
  uint32_t ignore_name_hints;   ///< Not 0: glTF names such as "UCX_Wall" mean nothing special.
  uint32_t ignore_physics;  ///< Not 0: a glTF's meshes block, whatever its physics extensions say.
  uint64_t reserved[7];     ///< Zeros.
} sft3_level_options;

/// The same for a map. Names stand for layers, objects, classes or properties.
typedef struct sft2_level_options {
  bool pixels;                  ///< A length of 1 is a pixel, not a tile.
  const char* const* solid;     ///< By default "collision", "walls" and the like.
  const char* const* one_way;   ///< What is solid only from above.
  const char* const* passable;  ///< What blocks nothing.
  const char* level;            ///< The level or world of an LDtk project; null is its first world.
  uint64_t reserved[7];         ///< Zeros.
} sft2_level_options;

/// Reads a file, whose name is in UTF-8. `options` may be null. In a build without the loaders, it
/// fails with `SFT_UNSUPPORTED`.
SFT_API sft_status sft2_load_level(const char* file, const sft2_level_options* options,
                                   sft2_level** level);
SFT_API sft_status sft3_load_level(const char* file, const sft3_level_options* options,
                                   sft3_level** level);

/// Opens the bytes of a baked level, in any build. They are not needed afterwards.
SFT_API sft_status sft2_open_baked(const void* bytes, size_t size, sft2_level** level);
SFT_API sft_status sft3_open_baked(const void* bytes, size_t size, sft3_level** level);

/// Bodies that were made from the level keep their shapes.
SFT_API void sft2_level_destroy(sft2_level* level);
SFT_API void sft3_level_destroy(sft3_level* level);

/// Adds a level's solids to a world. `body` gets the first, which is a map's tile grid. `body` and
/// `def` may be null.
SFT_API sft_status sft2_add_level(sft2_world* world, const sft2_level* level,
                                  const sft2_body_def* def, sft_id* body);
SFT_API sft_status sft3_add_level(sft3_world* world, const sft3_level* level,
                                  const sft3_body_def* def, sft_id* body);

/// The item at `index`, or null past the last.
SFT_API const sft2_item* sft2_level_item(const sft2_level* level, size_t index);
SFT_API const sft3_item* sft3_level_item(const sft3_level* level, size_t index);

/// The first marker with this name or class, or null.
SFT_API const sft2_item* sft2_level_marker(const sft2_level* level, const char* name);
SFT_API const sft3_item* sft3_level_marker(const sft3_level* level, const char* name);
// NOLINTEND(modernize-use-using)
