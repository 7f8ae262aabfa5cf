if(NOT MPKARA_SIMD2)
  message(STATUS "mpkara: the demo is left out, because Backend::simd2 needs xsimd, and SSE2 or NEON")
  return()
endif()

add_executable(mpkara_demo demo.cpp)
mpkara_own_target(mpkara_demo)
target_compile_definitions(mpkara_demo PRIVATE
                           MPKARA_DEMO_KEY="${CMAKE_CURRENT_SOURCE_DIR}/demo_key.pem"
                           MPKARA_DEMO_FILE="${PROJECT_SOURCE_DIR}/LICENSE"
                           MPKARA_DEMO_SIGNATURE="${PROJECT_BINARY_DIR}/demo.sig")
