# What the cross toolchains share. Programs are static, so that they run without the target's loader.
# The compiler is Debian's GCC for the triple, unless CMAKE_CXX_COMPILER names another, such as Clang.
set(CMAKE_SYSTEM_NAME Linux)
if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER ${CMAKE_CXX_COMPILER_TARGET}-g++)
endif()
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
