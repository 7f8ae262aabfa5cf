# How a build gets xsimd. The source tree and the installed package both use this file.

# Only a 32-bit target loses much without the lanes. A compiler may find xsimd where CMake does not look.
function(mpkara_report_missing_xsimd)
  if(NOT CMAKE_CXX_COMPILER_LOADED OR NOT CMAKE_SIZEOF_VOID_P EQUAL 4)
    return()
  endif()
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles([[
    #if !(defined(__SSE2__) || defined(__ARM_NEON)) || __has_include(<xsimd/xsimd.hpp>)
    #error
    #endif
  ]] MPKARA_LANES_UNUSED)
  if(MPKARA_LANES_UNUSED)
    message(WARNING "mpkara: this 32-bit target has SSE2 or NEON, but xsimd was not found, so RSA will be slower. "
                    "Install xsimd, or set MPKARA_XSIMD_DIR; to do without it, turn MPKARA_NO_XSIMD on.")
  endif()
endfunction()

# Gives `target` xsimd if it is to be had. The project's own xsimd target comes first. None of this is exported.
function(mpkara_use_xsimd target)
  if(MPKARA_NO_XSIMD)
    target_compile_definitions(${target} INTERFACE $<BUILD_INTERFACE:MPKARA_NO_XSIMD>)
  elseif(TARGET xsimd)
    target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:xsimd>)
  else()
    find_path(MPKARA_XSIMD_DIR xsimd/xsimd.hpp)
    if(MPKARA_XSIMD_DIR)
      target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${MPKARA_XSIMD_DIR}>)
    else()
      mpkara_report_missing_xsimd()
    endif()
  endif()
endfunction()
