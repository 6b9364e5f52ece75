# A user's project. It takes colli as a CMake subproject, through subprojects/colli.wrap.
project('consumer', 'c')

cmake = import('cmake')
options = cmake.subproject_options()
options.add_cmake_defines({'COLLI_SHARED': false, 'COLLI_PROGRAMS': false, 'COLLI_INSTALL': false})
colli = cmake.subproject('colli', options: options).dependency('colli_static')

executable('plain', 'plain.c', dependencies: colli)
