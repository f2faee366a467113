import surefoot as sf

world = sf.World3()
world.add_level(sf.Level3.load("levels/building.obj"))
world.set_nav_mesh(world.build_nav_mesh(jump=1))

path = world.nav_mesh.find_path((-11, 0, -7), (-6, 6.6, 0))
zombie = world.add_agent(position=path.points[0].position)
world.give_order(zombie, goal=(-6, 6.6, 0), speed=4)
for _ in range(3600):
    world.step_agents(1 / 60)
    if world.arrivals():
        break

assert path.complete and world.arrivals()[0].reached
