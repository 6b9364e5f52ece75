# Sets colli_header_version from base.h, the one place where the version is written.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../include/colli/base.h colli_header_version
    REGEX "^#define COLLI_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM colli_header_version REPLACE "^#define [A-Z_]+ ([0-9]+).*" "\\1")
list(JOIN colli_header_version . colli_header_version)
