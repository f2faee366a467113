if(NOT SUREFOOT_APPS)
  return()
endif()
surefoot_tests(surefoot_audit)
