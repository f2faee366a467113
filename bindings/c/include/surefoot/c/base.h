/// \file
/// Errors, ids, vectors and threads.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <surefoot/c/export.h>

/// The result of a call that can fail. A failed call changes nothing in a world. A null pointer is
/// an error, except for an empty list and where a comment allows it.
typedef enum sft_status {
  SFT_OK = 0,
  SFT_INVALID_ARGUMENT = 1,  ///< NaN, a negative size, a null pointer and the like.
  SFT_STALE_HANDLE = 2,      ///< The id is 0, or its object has been removed.
  SFT_TOO_LARGE = 3,         ///< Past one of the documented limits.
  SFT_UNSUPPORTED = 4,       ///< This build, or this pair of shapes, cannot do it.
  SFT_BLOCKED = 5,           ///< There is no room for it in the world.
  SFT_BAD_DATA = 6,          ///< Stored bytes are damaged, cut short, or of another kind.
  SFT_MISSING_SHAPE = 7,     ///< A stored snapshot names a shape that is not here.
  SFT_BAD_FILE = 8           ///< A level could not be read. The message has its name and the place.
} sft_status;

/// The message of this thread's last error, in UTF-8. It is valid until the thread's next error.
SFT_API const char* sft_error_message(void);
/// The index of the list element that caused that error, or -1.
SFT_API int64_t sft_error_index(void);

/// Receives every error except `SFT_BLOCKED` and `SFT_BAD_FILE`, before the call returns. It may
/// run on several threads at once, and must not use the world. `message` is a static string.
typedef void (*sft_log_callback)(void* context, sft_status status, const char* message);

/// Replaces the callback for the whole program. With null, nothing is logged.
SFT_API void sft_set_log_callback(sft_log_callback callback, void* context);
/// The default callback. It prints each distinct message to standard error once.
SFT_API void sft_log_to_stderr(void* context, sft_status status, const char* message);

/// Such as "1.0.0".
SFT_API const char* sft_version(void);
/// Builds that share this number are deterministic: bit-identical on every machine.
SFT_API uint32_t sft_simulation_version(void);

/// Stands for "no limit" wherever a length or a speed may have none.
#define SFT_UNLIMITED DBL_MAX

/// A handle to a body, a character or a unit of one world. 0 is none. After the object is removed,
/// its id stays stale and is never reused.
typedef uint64_t sft_id;

/// A point or a direction. In 2D, Y runs down. In 3D it runs up.
typedef struct sft2_vec {
  double x, y;
} sft2_vec;
typedef struct sft3_vec {
  double x, y, z;
} sft3_vec;

/// The cosine and sine of an angle, or a quaternion. All zeros is no rotation.
typedef struct sft2_rotation {
  double cos, sin;
} sft2_rotation;
typedef struct sft3_rotation {
  double x, y, z, w;
} sft3_rotation;

/// Turns +X toward +Y.
SFT_API sft2_rotation sft2_rotation_by(double degrees);
/// Turns right-handed about `axis`.
SFT_API sft3_rotation sft3_rotation_by(sft3_vec axis, double degrees);

/// Rotates about the local origin, then translates to `position`.
typedef struct sft2_pose {
  sft2_vec position;
  sft2_rotation rotation;
} sft2_pose;
typedef struct sft3_pose {
  sft3_vec position;
  sft3_rotation rotation;
} sft3_pose;

/// An axis-aligned box.
typedef struct sft2_box {
  sft2_vec min, max;
} sft2_box;
typedef struct sft3_box {
  sft3_vec min, max;
} sft3_box;

/// A thread pool for batch calls. A null pool means the calling thread alone.
typedef struct sft_pool sft_pool;

/// `threads` includes the calling thread; 0 means one for each core.
SFT_API sft_pool* sft_pool_create(uint32_t threads);
/// Like every `_destroy`, accepts null.
SFT_API void sft_pool_destroy(sft_pool* pool);
// NOLINTEND(modernize-use-using)
