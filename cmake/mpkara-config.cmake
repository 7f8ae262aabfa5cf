# What find_package(mpkara) reads. It gives the target mpkara::mpkara.
if(TARGET mpkara::mpkara)
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/mpkara-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/xsimd.cmake)
mpkara_use_xsimd(mpkara::mpkara)
