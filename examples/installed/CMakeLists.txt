cmake_minimum_required(VERSION 3.22)
project(my_game LANGUAGES CXX)

find_package(surefoot 1 REQUIRED)
add_executable(my_game main.cpp)
target_link_libraries(my_game PRIVATE surefoot::surefoot surefoot::loaders)
