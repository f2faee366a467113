# Fails unless LIBRARY exports each function of the C headers, and nothing else.
file(GLOB headers ${CMAKE_CURRENT_LIST_DIR}/../../bindings/c/include/surefoot/c/*.h)
set(declared "")
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "sft[23]?_[a-z_]+[(]" names "${text}")
  string(REPLACE "(" "" names "${names}")
  list(APPEND declared ${names})
endforeach()

execute_process(COMMAND ${NM} -D --defined-only ${LIBRARY} OUTPUT_VARIABLE table
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[0-9a-f]+ . ([^\n]+)\n" "\\1;" exported "${table}")

set(missing ${declared})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM exported ${declared} "")
if(missing OR exported OR NOT declared)
  message(FATAL_ERROR "Not exported: ${missing}\nNot declared: ${exported}")
endif()
