bandwright_layer(core SOURCES overlap.cpp reals.cpp sample_format.cpp)
