add_test(NAME chart COMMAND ${BANDWRIGHT_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(chart PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR})
