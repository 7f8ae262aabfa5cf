find_program(MPKARA_OPENSSL openssl)

add_executable(mpkara_interop_tool tool.cpp)
mpkara_own_target(mpkara_interop_tool)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(tool ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:mpkara_interop_tool>)

mpkara_add_test("interop: the default tuning agrees with OpenSSL" NEEDS MPKARA_OPENSSL
                COMMAND ${here}/openssl.sh ${tool} default)
mpkara_add_test("interop: simd2 agrees with OpenSSL" NEEDS MPKARA_OPENSSL MPKARA_SIMD2
                COMMAND ${here}/openssl.sh ${tool} simd2)
mpkara_add_test("interop: OpenSSL accepts the demo's signature" NEEDS MPKARA_OPENSSL MPKARA_SIMD2 MPKARA_BUILD_EXAMPLES
                COMMAND ${here}/demo.sh ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:mpkara_demo>)
