# Gives one of our targets the language level, the warnings and deterministic arithmetic.
function(surefoot_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise $<$<BOOL:${SUREFOOT_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      -fno-fast-math -ffp-contract=off -fno-math-errno
      $<$<BOOL:${SUREFOOT_WERROR}>:-Werror>)
  endif()
endfunction()

# Makes a library that users link as `surefoot::<name>`. Its headers are in the folder `headers`.
function(surefoot_library target name headers)
  add_library(surefoot::${name} ALIAS ${target})
  surefoot_options(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${headers}>)
  # Even a static one may end up in a shared library, such as an engine's plug-in.
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  # The headers expose the layout of the C++ types, so the ABI may change with each minor version.
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} WINDOWS_EXPORT_ALL_SYMBOLS ON
    DEFINE_SYMBOL "")
endfunction()
