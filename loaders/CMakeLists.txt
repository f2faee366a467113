find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(surefoot_loaders ${sources})
add_library(surefoot::loaders ALIAS surefoot_loaders)
surefoot_options(surefoot_loaders)
target_include_directories(surefoot_loaders PUBLIC include PRIVATE src)
target_link_libraries(surefoot_loaders PUBLIC surefoot PRIVATE fmt::fmt)
