# A cross build makes these only on request, since their tests are native.
function(add_example target source)
  add_executable(${target} ${source})
  mpkara_own_target(${target})
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ${CMAKE_CROSSCOMPILING})
endfunction()

add_example(mpkara_jwt jwt.cpp)
add_example(mpkara_diffie_hellman diffie_hellman.cpp)
if(UNIX)
  add_example(mpkara_rsa rsa_tool/main.cpp)
endif()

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
