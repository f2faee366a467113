if(SUREFOOT_APPS)
  surefoot_tests(surefoot_soak)
endif()
