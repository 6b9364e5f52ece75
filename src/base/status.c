#include "base/base.h"

uint32_t colli_version(void) { return COLLI_VERSION; }

const char *colli_status_text(colli_status status)
{
    switch (status) {
    case COLLI_OK: return "ok";
    case COLLI_ERROR_NULL: return "a required pointer is null";
    case COLLI_ERROR_NOT_FINITE: return "a number is NaN or infinite";
    case COLLI_ERROR_NEGATIVE: return "a size or another amount is negative";
    case COLLI_ERROR_INDEX: return "an index is out of range";
    case COLLI_ERROR_STALE_ID: return "the id names no collider";
    case COLLI_ERROR_LIMIT: return "a coordinate, size, angle or count is past its limit";
    case COLLI_ERROR_MEMORY: return "out of memory";
    case COLLI_ERROR_KIND: return "the shape or geometry is of the wrong kind";
    case COLLI_ERROR_OPTION: return "a flag, stride or reserved field is not valid";
    case COLLI_ERROR_DEGENERATE: return "the input is degenerate";
    case COLLI_ERROR_NO_ROOM: return "there is no room for the body";
    case COLLI_ERROR_CANCELLED: return "cancelled";
    case COLLI_ERROR_CAPACITY: return "the buffer is too small";
    case COLLI_ERROR_TRUNCATED: return "the data ends early";
    case COLLI_ERROR_CORRUPT: return "the data is damaged, or is not colli's";
    case COLLI_ERROR_VERSION: return "the data is from a newer version of colli";
    case COLLI_ERROR_BYTE_ORDER: return "the data is in the other byte order";
    case COLLI_ERROR_ALIGNMENT: return "the buffer is not aligned";
    case COLLI_ERROR_IN_USE: return "the key or the object is already in use";
    case COLLI_ERROR_LEFT_OUT: return "this build of colli leaves that out";
    case COLLI_ERROR_OTHER_WORLD: return "the snapshot or the character is of another world";
    default: return status > 0 ? "found" : "unknown error";
    }
}
