#include "math/lanes.h"

const char *colli_simd_name(void) { return LANES_NAME; }
