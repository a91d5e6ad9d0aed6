# What `cmake --install` installs, as the components `library` and `command`.
include(GNUInstallDirs)
include(library.cmake)
if(BANDWRIGHT_COMMAND)
  include(command.cmake)
  # CPack has one configuration for a whole build, which belongs to the top project.
  if(PROJECT_IS_TOP_LEVEL)
    include(deb.cmake)
  endif()
endif()
