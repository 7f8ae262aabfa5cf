set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_CXX_COMPILER_TARGET i686-linux-gnu)
set(CMAKE_CXX_FLAGS_INIT -msse2)
# An x86-64 host runs these programs itself, but CTest wants a launcher for every cross build.
set(CMAKE_CROSSCOMPILING_EMULATOR env)
include(${CMAKE_CURRENT_LIST_DIR}/linux_cross.cmake)
