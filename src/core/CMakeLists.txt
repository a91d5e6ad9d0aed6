bandwright_layer(core SOURCES sample_format.cpp)
