# The x86-64 back ends and their dispatch, in builds that the unit tests do not cover.

add_library(mpkara_x86_code OBJECT x86_code.cpp)
mpkara_own_target(mpkara_x86_code)
target_compile_options(mpkara_x86_code PRIVATE -O2 -march=x86-64 -fno-sanitize=all)
foreach(instruction mulx adcx adox vpmadd52luq vpmadd52huq)
  mpkara_add_test("project: a plain -O2 build shows ${instruction}" NEEDS CMAKE_OBJDUMP
                  COMMAND ${CMAKE_OBJDUMP} -d $<TARGET_OBJECTS:mpkara_x86_code> PRINTS "\t${instruction}q?[ \t]")
endforeach()

foreach(level O0 O2 Os)
  add_executable(mpkara_x86_kernels_${level} x86_kernels.cpp)
  mpkara_own_target(mpkara_x86_kernels_${level})
  target_compile_options(mpkara_x86_kernels_${level} PRIVATE -${level} -fno-omit-frame-pointer)
  foreach(backend adx ifma)
    mpkara_add_test("project: x86_${backend} is right at -${level} with a frame pointer" MAY_SKIP
                    COMMAND mpkara_x86_kernels_${level} ${backend})
  endforeach()
endforeach()

mpkara_is_left_out(mixed_flags.cpp left_out)
if(left_out)
  return()
endif()

# Without optimisation nothing is inlined, so the linker picks between two copies of every function that has one name.
# It keeps the first. Sanitizers are off, because QEMU cannot map their shadow memory.
add_library(mpkara_baseline OBJECT mixed_flags.cpp)
add_library(mpkara_icelake OBJECT mixed_flags_icelake.cpp)
mpkara_own_target(mpkara_baseline)
mpkara_own_target(mpkara_icelake)
target_compile_options(mpkara_baseline PRIVATE -O0 -fno-sanitize=all -march=x86-64)
target_compile_options(mpkara_icelake PRIVATE -O0 -fno-sanitize=all -march=icelake-server)

mpkara_add_test("project: mixed flags share no function of the library" NEEDS CMAKE_NM
                COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shared_functions.sh ${CMAKE_NM}
                        $<TARGET_OBJECTS:mpkara_baseline> $<TARGET_OBJECTS:mpkara_icelake>)

find_program(MPKARA_QEMU_X86_64 qemu-x86_64)
find_program(MPKARA_OPENSSL openssl)
set(key ${PROJECT_SOURCE_DIR}/examples/demo_key.pem)
set(signature ${CMAKE_CURRENT_BINARY_DIR}/message.sig)
if(MPKARA_OPENSSL)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/message message)
  execute_process(COMMAND ${MPKARA_OPENSSL} dgst -sha256 -sign ${key} -out ${signature}
                          ${CMAKE_CURRENT_BINARY_DIR}/message COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${key})
endif()

function(add_mixed_flags_tests first second)
  set(target mpkara_${first}_first)
  add_executable(${target} $<TARGET_OBJECTS:mpkara_${first}> $<TARGET_OBJECTS:mpkara_${second}>)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
  set(name "project: mixed flags, ${first} first,")
  set(program $<TARGET_FILE:${target}> ${key} ${signature})
  set(emulated NEEDS MPKARA_OPENSSL MPKARA_QEMU_X86_64 COMMAND ${MPKARA_QEMU_X86_64} -cpu)
  mpkara_add_test("${name} dispatch rightly on a baseline CPU" ${emulated} qemu64 ${program} baseline)
  mpkara_add_test("${name} dispatch rightly on a CPU with ADX and AVX2" ${emulated} Broadwell,check=off ${program} adx)
  mpkara_add_test("${name} dispatch rightly on a CPU with ADX and no AVX2"
    ${emulated} Broadwell,check=off,-avx2 ${program} adx)
  mpkara_add_test("${name} share keys" MAY_SKIP NEEDS MPKARA_OPENSSL COMMAND ${program} icelake)
endfunction()

add_mixed_flags_tests(baseline icelake)
add_mixed_flags_tests(icelake baseline)
