bandwright_layer(core
  SOURCES aligned_memory.cpp host_memory.cpp overlap.cpp pixel_type.cpp reals.cpp sample_format.cpp
          shared_library.cpp spare_memory.cpp threads.cpp
  USES ${CMAKE_DL_LIBS})
