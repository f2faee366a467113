"""Walks a level through ctypes: python3 walk.py LIBRARY [LEVEL]"""

import ctypes as c
import sys


class Vec(c.Structure):
    _fields_ = [("x", c.c_double), ("y", c.c_double), ("z", c.c_double)]


class CharacterDef(c.Structure):
    _fields_ = [
        ("position", Vec),
        ("radius", c.c_double),
        ("height", c.c_double),
        ("step", c.c_double),
        ("slope", c.c_double),
        ("gravity", c.c_double),
        ("max_fall_speed", c.c_double),
        ("ground_friction", c.c_double),
        ("up", Vec),
        ("feel", c.c_double * 7),
        ("user_data", c.c_uint64),
        ("shape", c.c_uint32),
        ("layers", c.c_uint32),
        ("mask", c.c_uint32),
        ("keep_platform_velocity", c.c_bool),
    ]


class Input(c.Structure):
    _fields_ = [
        ("velocity", Vec),
        ("jump", c.c_double),
        ("jump_height", c.c_double),
        ("jump_released", c.c_bool),
        ("drop_through", c.c_bool),
    ]


sft = c.CDLL(sys.argv[1])  # Such as libsurefoot_c.so.1
sft.sft_error_message.restype = c.c_char_p
sft.sft3_world_create.restype = c.c_void_p
sft.sft3_default_character.restype = CharacterDef


def check(status: int) -> None:
    if status != 0:
        sys.exit(sft.sft_error_message().decode())


file = sys.argv[2] if len(sys.argv) > 2 else "levels/building.obj"
level, world = c.c_void_p(), c.c_void_p(sft.sft3_world_create())
check(sft.sft3_load_level(file.encode(), None, c.byref(level)))
check(sft.sft3_add_level(world, level, None, None))
sft.sft3_level_destroy(level)

settings, hero = sft.sft3_default_character(), c.c_uint64()
settings.position = Vec(-11, 0, -7)
check(sft.sft3_add_character(world, c.byref(settings), c.byref(hero)))

ahead, end = Input(velocity=Vec(4, 0, 0)), Vec()
for _ in range(100):
    check(sft.sft3_move(world, hero, c.byref(ahead), c.c_double(1 / 60), None))
check(sft.sft3_character_positions(world, c.byref(hero), c.c_size_t(1), c.byref(end)))
sft.sft3_world_destroy(world)

print(f"{end.x:.9f} {end.y:.9f} {end.z:.9f}")
sys.exit(0 if end.y > 3 else 1)  # It has walked up to the next floor.
