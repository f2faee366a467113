include(CheckCXXSourceRuns)

# configure_bench in scripts/setup.sh sets this, to have the peers looked for again when it changes.
set(SUREFOOT_MISSING_PEERS "" CACHE STRING "Packages of peers that are not installed")

file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp rows/*.cpp)
add_executable(surefoot_bench ${sources})
surefoot_options(surefoot_bench)
target_include_directories(surefoot_bench PRIVATE .)
target_link_libraries(surefoot_bench PRIVATE surefoot_walking zombeesh_rules surefoot::nav_builder)

# Sets SUREFOOT_HAS_<NAME> to 0 or 1, and builds peers/<name>/ if the peer was found. It is a
# target of its own, so that the peer's compiler flags reach no other code. Arguments are the
# peer's libraries.
function(surefoot_peer name found)
  string(TOUPPER ${name} upper)
  target_compile_definitions(surefoot_bench PRIVATE SUREFOOT_HAS_${upper}=$<BOOL:${${found}}>)
  file(GLOB sources CONFIGURE_DEPENDS peers/${name}/*.cpp)
  if(${found} AND sources)
    add_library(surefoot_peer_${name} STATIC ${sources})
    surefoot_options(surefoot_peer_${name})
    target_include_directories(surefoot_peer_${name} PRIVATE .)
    target_link_libraries(surefoot_peer_${name} PRIVATE surefoot_walking ${ARGN})
    target_link_libraries(surefoot_bench PRIVATE surefoot_peer_${name})
  endif()
endfunction()

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
  # A Distribution build of Jolt has no profiler or renderer, yet its target switches them on in
  # our Release build, and then nothing links.
  get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(built_as STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER" "" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
  endif()
  if(definitions MATCHES "JPH_USE_AVX2")
    check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"avx2\"); }" HOST_HAS_AVX2)
    set(Jolt_FOUND ${HOST_HAS_AVX2})
  endif()
endif()
surefoot_peer(jolt Jolt_FOUND Jolt::Jolt)

find_package(embree 4 CONFIG QUIET)
if(embree_FOUND)
  # conda-forge's build needs the C++ library that is installed beside it, which may be newer than
  # the system's or Jolt's. So its whole folder is searched first.
  get_target_property(file embree LOCATION)
  get_target_property(headers embree INTERFACE_INCLUDE_DIRECTORIES)
  get_filename_component(folder ${file} DIRECTORY)
  add_library(embree_with_runtime INTERFACE IMPORTED)
  target_include_directories(embree_with_runtime INTERFACE ${headers})
  target_link_libraries(embree_with_runtime INTERFACE -L${folder} embree4)
  target_link_options(surefoot_bench PRIVATE LINKER:-rpath,${folder})
endif()
surefoot_peer(embree embree_FOUND embree_with_runtime)

find_package(box2d CONFIG QUIET)
surefoot_peer(box2d box2d_FOUND box2d::box2d)

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
surefoot_peer(bullet bullet_FOUND PkgConfig::bullet)

# The builder needs Recast, and Detour comes with it.
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
surefoot_peer(recast DETOUR_LIBRARY ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${RECAST_LIBRARY})
target_include_directories(surefoot_peer_recast SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
