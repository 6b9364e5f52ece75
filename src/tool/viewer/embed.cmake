# cmake -DOUTPUT=FILE -P embed.cmake: puts the style sheet and the scripts into index.html, and
# writes the page before and after its scene as two C arrays.
file(READ ${CMAKE_CURRENT_LIST_DIR}/index.html page)
file(READ ${CMAKE_CURRENT_LIST_DIR}/viewer.css style)
string(REPLACE "<link rel=\"stylesheet\" href=\"viewer.css\">" "<style>\n${style}</style>"
    page "${page}")
while(page MATCHES "<script src=\"([a-z]+\\.js)\">")
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${CMAKE_MATCH_1} script)
    string(REPLACE "${CMAKE_MATCH_0}" "<script>\n${script}" page "${page}")
endwhile()

string(REGEX REPLACE "@SCENE@.*" "" head "${page}")
string(REGEX REPLACE ".*@SCENE@" "" tail "${page}")
set(arrays "/* Made by viewer/embed.cmake. */\n")
foreach(part head tail)
    file(WRITE ${OUTPUT}.part "${${part}}")
    file(READ ${OUTPUT}.part digits HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
    string(APPEND arrays "static const unsigned char viewer_${part}[] = {\n${bytes}};\n")
endforeach()
file(REMOVE ${OUTPUT}.part)
file(WRITE ${OUTPUT} "${arrays}")
