# The headers use only the standard library, so there is no dependency to find.
include("${CMAKE_CURRENT_LIST_DIR}/bandwright-targets.cmake")
