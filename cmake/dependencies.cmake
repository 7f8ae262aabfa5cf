# Each macro uses an installed package if there is one, and otherwise downloads a pinned version if MPKARA_FETCH is on.
include(FetchContent)

function(mpkara_fetch name repository tag)
  message(STATUS "mpkara: ${name} is not installed; fetching ${tag} from ${repository}")
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM ${ARGN})
  FetchContent_MakeAvailable(${name})
  return(PROPAGATE ${name}_SOURCE_DIR)
endfunction()

macro(mpkara_find_xsimd)
  if(NOT TARGET xsimd)
    find_package(xsimd CONFIG QUIET)
  endif()
  if(NOT TARGET xsimd AND MPKARA_FETCH)
    mpkara_fetch(xsimd https://github.com/xtensor-stack/xsimd.git 14.2.0)
  endif()
endmacro()

macro(mpkara_find_catch2)
  find_package(Catch2 CONFIG REQUIRED)
  include(Catch)
endmacro()

macro(mpkara_find_multiprecision)
  find_path(MPKARA_MULTIPRECISION_DIR boost/multiprecision/cpp_int.hpp REQUIRED)
  add_library(mpkara_multiprecision INTERFACE)
  target_include_directories(mpkara_multiprecision SYSTEM INTERFACE ${MPKARA_MULTIPRECISION_DIR})
endmacro()
