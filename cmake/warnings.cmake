option(MPKARA_WERROR "Treat warnings in mpkara's own programs as errors" ON)

set(MPKARA_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wcast-align -Wundef)
if(MPKARA_WERROR)
  list(APPEND MPKARA_WARNINGS -Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On ARM, GCC notes every argument that GCC 6 passed differently.
  list(APPEND MPKARA_WARNINGS -Wno-psabi)
endif()

# Builds one of the project's own targets against the library, in standard C++ and with every warning on.
function(mpkara_own_target target)
  target_link_libraries(${target} PRIVATE mpkara::mpkara)
  target_compile_options(${target} PRIVATE ${MPKARA_WARNINGS})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
endfunction()
