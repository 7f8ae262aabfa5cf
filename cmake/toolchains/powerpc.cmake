set(CMAKE_SYSTEM_PROCESSOR ppc)
set(CMAKE_CXX_COMPILER_TARGET powerpc-linux-gnu)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-ppc)
include(${CMAKE_CURRENT_LIST_DIR}/linux_cross.cmake)
