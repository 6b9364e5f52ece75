#include "reading.h"

#include "text.h"

bool passes(const name_filter *filter, const char *name)
{
    return (!filter->include.count || matches_any(filter->include.items, name)) &&
           !matches_any(filter->exclude.items, name);
}
