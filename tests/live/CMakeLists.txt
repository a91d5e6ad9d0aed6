bandwright_test(live SOURCES staged_convolver_test.cpp USES bandwright_test_support)
if(NOT TARGET bandwright_live)
  return()
endif()
target_sources(live_tests PRIVATE
  live_stream_test.cpp relay_test.cpp sound_card_test.cpp ../support/allocation_count.cpp)
target_link_libraries(live_tests PRIVATE bandwright_live)
