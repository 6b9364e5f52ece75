# What the toolchain files that compile with zig share. Each first sets zig's name for the target.
find_program(ZIG zig HINTS ${CMAKE_CURRENT_LIST_DIR}/../../build/conda/zig/bin)
set(CMAKE_C_COMPILER ${ZIG} cc -target ${colli_zig_target})
set(CMAKE_C_ARCHIVE_CREATE "${ZIG} ar qcs <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
