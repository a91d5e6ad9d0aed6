add_test(NAME layering COMMAND ${BANDWRIGHT_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
