if(SUREFOOT_APPS)
  surefoot_tests(surefoot_picture surefoot_walking)
endif()
