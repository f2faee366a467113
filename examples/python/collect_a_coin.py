import surefoot as sf

ENEMIES = 1 << 1

world = sf.World2()
world.add(sf.Shape2.box((-20, 1), (20, 2)))
coin = world.add(sf.Shape2.ball(0.3), position=(3, 0.5), trigger=True)
world.add(sf.Shape2.ball(0.5), position=(15, 0.5), layers=ENEMIES, user_data=7)
hero = world.add_character(gravity=30, feel=sf.Feel(coyote_time=0.1, air_jumps=1))

for _ in range(60):
    move = world.move(hero, 1 / 60, velocity=(5, 0))
    for event in world.collect_events():
        if event.watcher == coin and event.entered:
            world.remove(coin)

if hit := world.cast_ray(move.state.position, (1, 0), max_distance=20, mask=ENEMIES):
    print(f"enemy {hit.user_data} is {hit.distance:.1f} away")

assert coin not in world and hit and hit.user_data == 7
