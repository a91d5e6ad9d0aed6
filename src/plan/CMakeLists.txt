bandwright_layer(plan SOURCES limits.cpp pass.cpp roots.cpp schedule.cpp USES bandwright_core)
