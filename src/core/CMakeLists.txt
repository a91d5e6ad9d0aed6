bandwright_layer(core SOURCES reals.cpp sample_format.cpp)
