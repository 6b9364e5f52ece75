# macOS on Apple's ARM CPUs. Nothing here can run its programs.
# Debian packages: llvm
# conda-forge packages: zig=0.13
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(colli_zig_target aarch64-macos)
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Where libraries are installed")
find_program(CMAKE_INSTALL_NAME_TOOL NAMES llvm-install-name-tool llvm-install-name-tool-14)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
