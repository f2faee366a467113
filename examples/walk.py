"""Walks a level through ctypes: python3 walk.py LIBRARY [LEVEL]"""

import ctypes as c
import sys

from surefoot_structs import CharacterDef3, CharacterInput3, Vec3

sft = c.CDLL(sys.argv[1])  # Such as libsurefoot_c.so.2
sft.sft_error_message.restype = c.c_char_p
sft.sft3_world_create.restype = c.c_void_p
sft.sft3_default_character.restype = CharacterDef3


def check(status: int) -> None:
    if status != 0:
        sys.exit(sft.sft_error_message().decode())


file = sys.argv[2] if len(sys.argv) > 2 else "levels/building.obj"
level, world = c.c_void_p(), c.c_void_p(sft.sft3_world_create())
check(sft.sft3_load_level(file.encode(), None, c.byref(level)))
check(sft.sft3_add_level(world, level, None, None))
sft.sft3_level_destroy(level)

settings, hero = sft.sft3_default_character(), c.c_uint64()
settings.position = Vec3(-11, 0, -7)
check(sft.sft3_add_character(world, c.byref(settings), c.byref(hero)))

ahead, end = CharacterInput3(velocity=Vec3(4, 0, 0)), Vec3()
for _ in range(100):
    check(sft.sft3_move(world, hero, c.byref(ahead), c.c_double(1 / 60), None))
check(sft.sft3_character_positions(world, c.byref(hero), c.c_size_t(1), c.byref(end)))
sft.sft3_world_destroy(world)

print(f"{end.x:.9f} {end.y:.9f} {end.z:.9f}")
sys.exit(0 if end.y > 3 else 1)  # It has walked up to the next floor.
