bandwright_layer(core SOURCES overlap.cpp pixel_type.cpp reals.cpp sample_format.cpp)
