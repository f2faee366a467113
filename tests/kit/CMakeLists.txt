surefoot_tests(surefoot::kit)
