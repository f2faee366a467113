"""What include/surefoot/character.hpp cannot say about a field: one line for each.

The order is that of the C structs and of stored snapshots, so a new field goes at the end of its
struct. docs/extending.md has the steps.
"""

from schema import Choice, Field, Range, Struct

POSITIVE = Range("must be above 0", low=0, excludes_low=True)
NOT_NEGATIVE = Range("must be 0 or more", low=0)
AMOUNT = Range("must be from 0 to 1e12", low=0, high=1e12)
SHARE = Range("must be from 0 to 1", low=0, high=1)
SIZE = Range("must be from 1e-6 to 1e9", low=1e-6, high=1e9)
COORDINATES = Range("must be finite and within 1e12", low=-1e12, high=1e12)
DIRECTION = Range("must be finite and not zero", low=-1e12, high=1e12, excludes_zero=True)

FEEL = Struct("Feel", c_name="feel", c_size=192, fields=[
    Field("acceleration", POSITIVE, scaled=True),
    Field("air_control", SHARE),
    Field("jump_cut", SHARE),
    Field("sine_jump_time", AMOUNT),
    Field("coyote_time", AMOUNT),
    Field("jump_buffer_time", AMOUNT),
    Field("eye_smoothing_time", AMOUNT),
    Field("wall_jump_speed", AMOUNT, scaled=True, since=2),
    Field("air_jumps", Range("must be from 0 to 255", low=0, high=255), since=2),
])

SETTINGS = Struct("CharacterDef", c_name="character_def", c_size=512, fields=[
    Field("position", COORDINATES, stored=False, in_scenarios=False),
    Field("radius", SIZE, scaled=True),
    Field("height", SIZE, scaled=True),
    Field("size", SIZE, scaled=True),
    Field("nudge", AMOUNT, scaled=True),
    Field("step", AMOUNT, scaled=True),
    Field("slope", Range("must be from 0 to 89 degrees", low=0, high=89)),
    Field("gravity", AMOUNT, scaled=True),
    Field("max_fall_speed", NOT_NEGATIVE, scaled=True),
    Field("ground_friction", NOT_NEGATIVE, scaled=True),
    Field("up", DIRECTION),
    Field("feel"),
    Field("user_data", in_scenarios=False),
    Field("shape"),
    Field("layers", in_scenarios=False),
    Field("mask", in_scenarios=False),
    Field("keep_platform_velocity"),
    Field("constant_speed", since=2),
    Field("pushable", since=2),
    Field("ledge_catch", AMOUNT, scaled=True, since=2),
    Field("max_push_speed", POSITIVE, scaled=True, since=2),
])

INPUT = Struct("CharacterInput", c_name="input", c_size=96, stored=False, fields=[
    Field("velocity", COORDINATES),
    Field("jump", AMOUNT),
    Field("jump_height", AMOUNT),
    Field("jump_held", negated=("jump_released", "The jump button is up; see `Feel::jump_cut`.")),
    Field("drop_through"),
    Field("mode", since=2),
])

TOUCH = Struct("Touch", c_name="touch", c_size=96, is_output=True, fields=[
    Field("body"),
    Field("part"),
    Field("primitive"),
    Field("material"),
    Field("point"),
    Field("normal"),
])

STATE = Struct("CharacterState", c_name="state", c_size=704, is_output=True, fields=[
    Field("position"),
    Field("velocity"),
    Field("grounded"),
    Field("stuck"),
    Field("crushed"),
    Field("ground"),
    Field("eye_offset"),
    Field("memory", stored=False),
    Field("frame_velocity", since=2),
])

# Each comes after those that it holds.
STRUCTS = [FEEL, SETTINGS, INPUT, TOUCH, STATE]

# C numbers the enumerators in this order, so a new one goes at the end.
CHOICES = [
    Choice("CharacterShape3", "sft_character_shape",
           {"capsule": "SFT_CAPSULE", "box": "SFT_BOX", "ellipsoid": "SFT_ROUND"}),
    Choice("CharacterShape2", "sft_character_shape",
           {"capsule": "SFT_CAPSULE", "box": "SFT_BOX", "circle": "SFT_ROUND"}),
    Choice("MoveMode", "sft_move_mode",
           {"walk": "SFT_WALK", "fly": "SFT_FLY", "climb": "SFT_CLIMB", "slide": "SFT_SLIDE"}),
]
