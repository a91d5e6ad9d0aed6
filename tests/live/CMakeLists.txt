bandwright_test(live SOURCES staged_convolver_test.cpp USES bandwright_test_support)
if(NOT TARGET bandwright_live)
  return()
endif()
target_sources(live_tests PRIVATE live_stream_test.cpp sound_card_test.cpp)
target_link_libraries(live_tests PRIVATE bandwright_live)

# A program of its own, since it replaces operator new and counts locks.
bandwright_test(callback SOURCES callback_test.cpp wait_count.cpp ../support/allocation_count.cpp
  USES bandwright_live bandwright_test_support)
foreach(call pthread_mutex_lock pthread_rwlock_rdlock pthread_rwlock_wrlock sem_wait nanosleep sched_yield
    __cxa_guard_acquire)
  target_link_options(callback_tests PRIVATE LINKER:--wrap=${call})
endforeach()
