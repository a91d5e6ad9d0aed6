# Run as a script: runs PROGRAM's tests that match FILTER under OCLGRIND, whose findings do not change the
# exit status, and fails if it logs any.
file(REMOVE ${LOG})
execute_process(
  COMMAND ${OCLGRIND} --data-races --uniform-writes --check-api --log ${LOG} ${PROGRAM} --gtest_filter=${FILTER}
  OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status)
file(READ ${LOG} findings LIMIT 20000)
if(NOT status EQUAL 0 OR NOT output MATCHES "\\[       OK \\]" OR NOT findings STREQUAL "")
  message(FATAL_ERROR "${output}\n${findings}")
endif()
