# Flags that shrink colli's own release build. None of them changes a result.

# These files run rarely, or take about as many instructions at -Os as at -O2. Before adding one,
# compare the counts of `valgrind --tool=callgrind colli-bench --repeat CASE N`.
set(small_patterns
    "bake/[^/]*" "debug/[^/]*" "record/[^/]*" "scene/[^/]*"
    "base/(memory|status)"
    "bounds/(boxes|overlap)"
    "boxset/(boxset|drawn|halves|overlap)"
    "brush/(carve|contents|create|tree|verify)"
    "character/(catch_up|compound|crowd|footprint|form|options|push|refit|state|step|triggers)"
    "fit/(cover|divide|enclose|fit|gap|inside|job|measure|octants|samples|search)"
    "grid/(cast|grid|overlap|tune)"
    "heightfield/create"
    "math/(angle|transform)"
    
    "shape/(epa|exports|face|general|gjk|shape|turning)"
    "slide/(boxes|cone|contacts|recover|slide)"
    "voxels/(create|would_overlap)"
    "world/(enclosure|past|snapshot|world_motion|world_pairs)")

set(small_flags -Os)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # Working on x and y at once shortens vector code, but -Os turns that off.
    list(APPEND small_flags -ftree-slp-vectorize -fvect-cost-model=dynamic)
    # Loops stay aligned.
    list(APPEND code_layout -fno-align-functions -fno-align-jumps)
endif()

foreach(pattern IN LISTS small_patterns)
    set(small_sources ${library_sources})
    list(FILTER small_sources INCLUDE REGEX "/src/${pattern}\\.c$")
    set_source_files_properties(${small_sources} PROPERTIES COMPILE_OPTIONS "${small_flags}")
endforeach()
