# 64-bit Windows, run by Wine.
# Debian packages: gcc-mingw-w64-x86-64-win32 wine wine64
# source packages: cmocka-mingw
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_C_FLAGS_INIT -Wno-float-conversion) # Its own isfinite() sets that off.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

get_filename_component(colli_builds ${CMAKE_CURRENT_LIST_DIR}/../../build ABSOLUTE)
set(colli_cmocka ${colli_builds}/sources/cmocka-mingw)
if(EXISTS ${colli_cmocka})
    set(colli_runs_unit_tests ON)
    set(ENV{PKG_CONFIG_LIBDIR} ${colli_cmocka}/lib/pkgconfig)
endif()
set(CMAKE_CROSSCOMPILING_EMULATOR
    env WINEDEBUG=-all WINEPREFIX=${colli_builds}/wine WINEPATH=${colli_cmocka}/bin wine
    CACHE STRING "Runs the target's programs")
