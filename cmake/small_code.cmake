# Flags that shrink a release build. None of them changes a result.

# Most files run rarely, or take about as many instructions at -Os as at -O2. These do not. Before
# adding one, compare the counts of `valgrind --tool=callgrind colli-bench --repeat CASE N`.
set(fast_patterns
    "base/arena" "bounds/(check|ray)" "boxset/(pairs|visit)" "brush/visit" "ccd/[^/]*" "corners/corners"
    "character/(calls|ground|cache|report|steer|tick|travel|walk)"
    "fit/relax"
    "geometry/(bvh_scalar|bvh_simd|filter|fixed_path|flush_ray|geometry_query|geometry_ray|place|search|swept_box)"
    "grid/(cells|columns_fill|columns_sweep|move_many|search)"
    "math/(frame|sqrt|vec)"
    "mesh/(create|leaf|ray|split|visit|visit_moving)"
    "shape/(advance|box_pairs|convex|flush|kinds|query|round_pairs|simplex|sweep|triangle_cast)"
    "slide/(any_body|mover)"
    "voxels/visit"
    "world/(index_walk|view|world_query)")

set(small_flags -Os -DCOLLI_MIXED_FLAGS)
set(fast_flags -O2)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # Working on x and y at once shortens vector code, but -Os turns that off.
    list(APPEND small_flags -ftree-slp-vectorize -fvect-cost-model=dynamic)
    # Loops stay aligned.
    list(APPEND fast_flags -fno-align-functions -fno-align-jumps)
    # These passes add code and gain next to nothing on x86, but save instructions with no FPU.
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        list(APPEND code_layout -fno-caller-saves -fno-move-loop-invariants)
        list(APPEND fast_flags -fno-tree-ch -fno-tree-pre -fno-inline-functions)
    endif()
endif()

set_source_files_properties(${library_sources} PROPERTIES COMPILE_OPTIONS "${small_flags}")
foreach(pattern IN LISTS fast_patterns)
    set(fast_sources ${library_sources})
    list(FILTER fast_sources INCLUDE REGEX "/src/${pattern}\\.c$")
    set_source_files_properties(${fast_sources} PROPERTIES COMPILE_OPTIONS "${fast_flags}")
endforeach()

# A box's step spends an eighth of its time in loops over three axes, which only -O3 unrolls.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(unrolled_sources ${library_sources})
    list(FILTER unrolled_sources INCLUDE REGEX "/src/shape/box_pairs\\.c$")
    set_source_files_properties(${unrolled_sources} PROPERTIES COMPILE_OPTIONS -O3)
endif()
