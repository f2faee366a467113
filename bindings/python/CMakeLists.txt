if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(FATAL_ERROR "The Python package can be built only on Linux.")
endif()
set(SUREFOOT_PYTHON_C_LIBRARY "" CACHE FILEPATH "A libsurefoot_c.so to use in place of building one")

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp generated/*.cpp)
nanobind_add_module(surefoot_native NB_SUPPRESS_WARNINGS ${sources})
surefoot_options(surefoot_native)
target_include_directories(surefoot_native PRIVATE src ../c/include)
# Designated initializers leave the rest of a C struct zero on purpose.
target_compile_options(surefoot_native PRIVATE -Wno-missing-field-initializers)
if(SUREFOOT_PYTHON_C_LIBRARY)
  target_link_libraries(surefoot_native PRIVATE ${SUREFOOT_PYTHON_C_LIBRARY})
else()
  target_link_libraries(surefoot_native PRIVATE surefoot_c)
endif()

# The stub is written by importing the module, so the package is put together here first.
set(package ${CMAKE_CURRENT_BINARY_DIR}/surefoot)
set_target_properties(surefoot_native PROPERTIES OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD OFF)
file(GLOB modules CONFIGURE_DEPENDS surefoot/*.py)
foreach(module ${modules})
  get_filename_component(name ${module} NAME)
  configure_file(${module} ${package}/${name} COPYONLY)
endforeach()
nanobind_add_stub(surefoot_python MODULE surefoot._native OUTPUT ${package}/_native.pyi
  PYTHON_PATH ${CMAKE_CURRENT_BINARY_DIR} DEPENDS surefoot_native)

install(FILES ${package}/_native.pyi DESTINATION surefoot)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  [[${Python_EXECUTABLE}]] [[${PROJECT_SOURCE_DIR}/scripts/bundle_library.py]]
  [[$<TARGET_FILE:surefoot_native>]]
  \"\${CMAKE_INSTALL_PREFIX}/surefoot/$<TARGET_FILE_NAME:surefoot_native>\"
  \"\${CMAKE_INSTALL_PREFIX}/surefoot/licenses\")")
file(GLOB nanobind_licence ${NB_DIR}-*.dist-info/licenses/LICENSE ${NB_DIR}/LICENSE)
install(FILES ${nanobind_licence} DESTINATION surefoot/licenses RENAME nanobind.txt)
