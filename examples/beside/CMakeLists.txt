cmake_minimum_required(VERSION 3.22)
project(my_game LANGUAGES CXX)

set(SUREFOOT_LOADERS ON)  # Leave this out for the core alone, which needs only a compiler.
add_subdirectory(surefoot)
add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE surefoot::surefoot surefoot::loaders)
