// The character's tolerances. Lengths are shares of its radius, so that no scale is special.
#pragma once

namespace surefoot::detail::movement::tolerance {

// The gap at which it stops short of a surface: 0.75 mm for a person. Sliding never uses it up,
// so seams between faces are not felt.
inline constexpr double skin = 1.0 / 400;

// A sweep is blocked only by what it would enter deeper than this, so an exact fit passes, also
// in a level that was saved in floats: 6 micrometres for a person.
inline constexpr double graze = 2e-5;

// A displacement shorter than this is rounding, and is not made.
inline constexpr double negligible = 1e-7;

// The step limit is inclusive, by this much.
inline constexpr double step = 1e-3;

// The slope limit is inclusive, by this much in its cosine: 0.007 degrees at 50.
inline constexpr double slope_cosine = 1e-4;

// A move is cut into strides no longer than this, so that it meets stairs one by one and follows
// the same ground at any speed and tick rate.
inline constexpr double stride = 0.5;

// A longer move takes longer strides. It still passes through nothing.
inline constexpr int max_strides = 1024;

// How much room there must be over a point for it to be the top of a ledge. At the default slope
// limit, a tread must be 0.064 radii deep.
inline constexpr double ledge_probe = 0.1;

// A crease between steep faces holds the character if it is flatter than this sine: 15 degrees.
inline constexpr double holding_crease = 0.26;

// A surface overhead ends a rise if it is flatter than this cosine: 60 degrees.
inline constexpr double ceiling_cosine = 0.5;

// Walls whose normals have a lower cosine than this form a gap that it tries to squeeze through.
inline constexpr double squeeze_cosine = -0.9;

// How many surfaces may turn one sweep. Past that it stops where it is.
inline constexpr int max_turns = 10;

}  // namespace surefoot::detail::movement::tolerance
