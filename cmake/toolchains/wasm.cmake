# WebAssembly with WASI, run by Node.js.
# Debian packages: clang lld llvm wasi-libc libclang-rt-dev-wasm32 node=nodejs
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# colli-bench calls clock(), and programs keep more on their stacks than the default 64 kB.
set(CMAKE_C_FLAGS_INIT -D_WASI_EMULATED_PROCESS_CLOCKS)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-lwasi-emulated-process-clocks -Wl,-z,stack-size=1048576")
set(CMAKE_CROSSCOMPILING_EMULATOR
    node --no-warnings --experimental-wasi-unstable-preview1 ${CMAKE_CURRENT_LIST_DIR}/wasi.mjs
    CACHE STRING "Runs the target's programs")
