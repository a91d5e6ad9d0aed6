target_sources(bandwright_audio PRIVATE staged_schedule.cpp staged_workspace.cpp stages.cpp timetable.cpp)
