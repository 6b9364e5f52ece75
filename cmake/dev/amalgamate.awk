# Prints the files that it is given, with each #include "..." replaced by that file's text.
# Includes of <colli/...> are dropped, since colli.h comes first.

function exists(path,    line, found) {
    if (path in opened) return 1
    found = (getline line <path) >= 0
    close(path)
    return found
}

function resolve(name, includer,    beside) {
    beside = includer
    sub(/[^\/]*$/, name, beside)
    if (exists(beside)) return beside
    if (exists("src/" name)) return "src/" name
    print includer ": cannot find " name >"/dev/stderr"
    exit 1
}

# A guarded header is printed once, unless it was under an #if, which may have been false.
function emit(path, conditional,    line, count, depth, guarded, words, macros) {
    if (path in printed || path in opened) return
    opened[path] = 1
    print "\n/* ---- " path " ---- */"
    while ((getline line <path) > 0) {
        if (line ~ /^#/ && ++count == 1 && line ~ /^#ifndef .*_H$/) guarded = 1
        else if (line ~ /^#if/) depth++
        else if (line ~ /^#endif/) depth--

        split(line, words, /["( ]+/)
        if (line ~ /^#define/ && path ~ /\.c$/) macros = macros "#undef " words[2] "\n"
        if (line ~ /^#include "/) emit(resolve(words[2], path), conditional || depth > 0)
        else if (line !~ /^#include <colli\//) print line
    }
    close(path)
    delete opened[path]
    if (guarded && !conditional) printed[path] = 1
    printf "%s", macros
}

BEGIN {
    for (i = 1; i < ARGC; i++) emit(ARGV[i], 0)
}
