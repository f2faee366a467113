find_package(PkgConfig REQUIRED)

add_subdirectory(cli)
add_subdirectory(explore)
add_subdirectory(zombeesh)
