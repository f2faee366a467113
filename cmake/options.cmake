# Gives one of our targets the language level, the warnings and reproducible arithmetic.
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
