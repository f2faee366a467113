"""Walks Zombeesh's town with the arrow keys, in pygame:

python3 walk_a_map.py FOLDER_OF_THE_MAP [FRAMES [SCREENSHOT]]
"""

import sys
from pathlib import Path

import numpy as np
import pygame

import surefoot as sf

TILE = 32  # In pixels.
SPEED = 200  # In pixels a second.
TILE_NUMBER = 0x0FFFFFFF  # The other bits are flips.

folder = Path(sys.argv[1] if len(sys.argv) > 1 else "levels/zombeesh")
frames = int(sys.argv[2]) if len(sys.argv) > 2 else sys.maxsize

town = sf.Level2.load(folder / "town.tmx", pixels=True)
world = sf.World2()
world.add_level(town)
hero = world.add_character(position=town.marker("base").position, size=(20, 20), nudge=8,
                           shape=sf.CharacterShape.ROUND)

screen = pygame.display.set_mode((960, 640))
sheet = pygame.image.load(folder / "tiles.png").convert_alpha()
images = [sheet.subsurface((x, y, TILE, TILE)) for y in range(0, sheet.get_height(), TILE)
          for x in range(0, sheet.get_width(), TILE)]
layers = [layer.tiles & TILE_NUMBER for layer in town.items(sf.ItemKind.LAYER)]


def draw(position: sf.Vec2) -> None:
    """Of the map's two tilesets, this draws the first."""
    screen.fill("black")
    left, top = map(round, position - screen.get_rect().center)
    column, row = max(left // TILE, 0), max(top // TILE, 0)
    for tiles in layers:
        seen = tiles[row:row + 21, column:column + 31]
        for y, x in np.argwhere((seen > 0) & (seen <= len(images))).tolist():
            place = (column + x) * TILE - left, (row + y) * TILE - top
            screen.blit(images[seen[y, x] - 1], place)
    pygame.draw.circle(screen, "orange", screen.get_rect().center, 10)
    pygame.display.flip()


clock = pygame.time.Clock()
for _ in range(frames):
    if any(event.type == pygame.QUIT for event in pygame.event.get()):
        break
    keys = pygame.key.get_pressed()
    wanted = pygame.Vector2(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT],
                            keys[pygame.K_DOWN] - keys[pygame.K_UP])
    if wanted:
        wanted.scale_to_length(SPEED)
    move = world.move(hero, clock.tick(60) / 1000, velocity=wanted)
    draw(move.state.position)

if len(sys.argv) > 3:
    pygame.image.save(screen, sys.argv[3])
