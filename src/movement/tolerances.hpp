// The character controller's tolerances and limits. Lengths are fractions of the character's
// radius, so that no scale is special.
#pragma once

namespace surefoot::detail::movement::tolerance {

// Distances

// The gap at which the character stops short of a surface: 0.75 mm for a person. Sliding never uses
// it up, so seams between faces are not felt.
inline constexpr double skin = 1.0 / 400;

// A sweep is blocked only by what it would enter deeper than this, so an exact fit passes, also
// in a level that was saved in floats: 6 micrometres for a person.
inline constexpr double graze = 2e-5;

// The rounding error of a position, as a fraction of its largest coordinate. Far from the origin it
// replaces `graze`.
inline constexpr double position_rounding = 0x1p-48;

// A displacement shorter than this is rounding, and is not made.
inline constexpr double negligible = 1e-7;

// A slide of up to this many skins only shows what holds the character, and does not move it.
inline constexpr double resting_skins = 4;

// A one-way platform holds feet that are up to this far below its top, so that the character walks
// from one onto another that is not quite level with it: 2.25 mm for a person.
inline constexpr double sole_depth = 3 * skin;

// The step limit is inclusive, by this much.
inline constexpr double step = 1e-3;

// How much room there must be over a point for it to be a tread. At the default slope limit, a
// tread must be 0.064 radii deep.
inline constexpr double tread_room = 0.1;

// One substep climbs several stairs only if their treads are this deep.
inline constexpr double running_tread = 0.25;

// A move is cut into substeps no longer than this, so that it meets stairs one by one and follows
// the same ground at any speed and tick rate.
inline constexpr double substep = 0.5;

// How much further than its wish a ground substep may end, by slipping down a steep face.
inline constexpr double slip_gain = 0.2;

// A pushed character goes this many skins further than it must, so that its pusher is not stopped.
inline constexpr double push_skins = 3;

// How far one move may take the character aside from a crushing body, or away from a character that
// it overlaps.
inline constexpr double sidestep = 0.5;

// A character that leaves a pile turns back from walls up to this far off.
inline constexpr double pile_reach = 16;
// How far a moving body may press one character into another before the first backs off.
inline constexpr double pressed_overlap = 0.25;

// A closing surface pushes the character at most this many times as far as the surface moves.
// Between surfaces that are nearer to parallel, the character is crushed and not shot out.
inline constexpr double push_ratio = 3;

// A character that grows in a corner is pushed by two walls, up to this many times its growth.
inline constexpr double corner_ratio = 1.5;

// Where constraint planes find no way out of an overlap, depenetration tries places at this
// distance, and then each time this many times further.
inline constexpr double first_search = 0.25;
inline constexpr double search_growth = 1.5;

// A capsule with these fractions of a character's height and least half size is inside any shape of
// character, since their sum is below 1.
inline constexpr double core_length = 0.8;
inline constexpr double core_radius = 0.1;
// A capsule's axis that is this near to a triangle pierces it: the direction between them is
// rounding.
inline constexpr double pierced = 1e-9;

// How far below a falling character a body that moves along with its frame is looked for.
inline constexpr double landing_search = 1000;

// On a turning platform, the carries of neighbours may differ by this much.
inline constexpr double carry_spread = 2;

// A wall within this gap can be climbed and jumped off.
inline constexpr double wall_reach = 0.5;

// A ground substep must gain at least this fraction of what a slide of its length along a wall
// gains.
inline constexpr double least_progress = 0.25;

// Under momentum, or if it is only a few skins long, the substep must also gain this fraction of
// its length toward the input: 1.7 degrees.
inline constexpr double least_aimed_progress = 0.03;

// The character walks off an edge again only this much further on than the last time. It forgets
// that place beyond the second distance.
inline constexpr double slip_progress = 0.02;
inline constexpr double slip_memory = 4;

// Angles

// The input has not changed while its direction agrees this well: 5 degrees.
inline constexpr double same_heading_cosine = 0.996;

// The slope limit is inclusive, by this much in its cosine: 0.007 degrees at 50.
inline constexpr double slope_cosine = 1e-4;

// Two unit normals are the same if their cosine is within this of 1.
inline constexpr double same_normal = 1e-10;

// The triangles of one flat face are reported as one surface, if their normals agree this well.
inline constexpr double same_surface = 1e-6;

// A steep face continues into a piece whose normal agrees with its own this well: 8 degrees.
inline constexpr double same_face_cosine = 0.99;

// Directions with a lower cosine than this are at right angles, but for rounding.
inline constexpr double right_angle = 1e-6;

// More than the error of a unit vector that is stored in floats.
inline constexpr double float_direction = 2e-7;

// A one-sided face is a one-way platform if its front points up by more than this sine: 5 degrees.
// A two-sided face that leans back as far is a slope and not a wall.
inline constexpr double upward_sine = 0.087;

// A character rides on another only if their `up` agree this well: 5 degrees.
inline constexpr double same_up_cosine = 0.996;

// A crease between steep faces holds the character if it is flatter than this sine: 15 degrees.
inline constexpr double holding_crease = 0.26;

// A surface overhead ends a rise if it is flatter than this cosine: 60 degrees.
inline constexpr double ceiling_cosine = 0.5;

// Two pushes oppose each other if their directions have a lower cosine than this: 120 degrees.
inline constexpr double opposed_cosine = -0.5;

// Walls whose normals have a lower cosine than this form a gap that the character tries to squeeze
// through.
inline constexpr double squeeze_cosine = -0.9;

// The top of a steep face is looked for as far off as a slope with this tangent would put it, at
// most: 20 degrees.
inline constexpr double flattest_riser = 0.36;

// A turning body is followed in substeps that move a point at unit distance by at most this, so
// that its arcs are nearly straight.
inline constexpr double rotation_chord = 0.025;

// Time

// A body moves with a frame while their velocities differ by no more than this fraction.
inline constexpr double same_velocity = 0.01;

// Times below this fraction of a move's `dt` are rounding errors.
inline constexpr double time_rounding = 1e-9;

// Sweeps

// A gap that is within this fraction of the skin is near enough to stop at.
inline constexpr double stopping_share = 0.05;

// As fractions of `graze`: how much deeper a collider that is already at that depth may get in one
// sweep, and how near to that depth the search for it must come.
inline constexpr double sinking_share = 1.0 / 16;
inline constexpr double converged_share = 1.0 / 32;

// The ball that probes for treads has a skin and a graze of these fractions of its own radius. It
// is dropped the third fraction inward of an edge, so that it lands on the tread and not on the
// riser.
inline constexpr double probe_skin = 1.0 / 256;
inline constexpr double probe_graze = 1.0 / 4096;
inline constexpr double probe_inset = 1.0 / 16;

// A sweep looks this many skins further than it goes, so that a slow approach keeps its skin too.
inline constexpr double look_ahead = 2;

// Other characters are listed this fraction further than a move is likely to go.
inline constexpr double neighbour_margin = 0.25;

// Counts

// At how many places a probe looks for the top of a steep face.
inline constexpr int top_probes = 4;

// How many constraint planes one substep of a push may have. Rough ground gives many.
inline constexpr int max_push_planes = 24;

// A faster moving body is followed in longer substeps.
inline constexpr int max_push_substeps = 256;

// Steps of Newton's method in one sweep. Grazing an edge takes about ten. If they run out, the
// collider stops where it has safely come to.
inline constexpr int max_advances = 40;

// A longer move takes longer substeps. It still passes through nothing.
inline constexpr int max_substeps = 1024;

// How many surfaces may turn one slide. Past that the character stops where it is.
inline constexpr int max_planes = 10;

// Each turn between the posts of a gap more than halves the distance left to its narrowest point.
inline constexpr int max_squeeze_turns = 16;

// How many stairs one substep may climb.
inline constexpr int max_stairs = 4;

// How many characters may carry one another in a stack, or push one another in a row.
inline constexpr int max_stack = 32;

// How far along a row of characters a push looks for one that cannot be pushed.
inline constexpr int max_push_row = 6;

// A character that this many others reach deep into is in a pile; see separation.hpp.
inline constexpr int pile_size = 16;
// How many pushes of other characters one move may cause. The rest separate in their own moves.
inline constexpr int max_pushes = 64;

}  // namespace surefoot::detail::movement::tolerance
