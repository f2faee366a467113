cmake_minimum_required(VERSION 3.22)
project(my_game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(surefoot GIT_REPOSITORY ${SUREFOOT_URL} GIT_TAG main)
FetchContent_MakeAvailable(surefoot)

add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE surefoot::surefoot)
