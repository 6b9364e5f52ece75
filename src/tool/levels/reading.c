#include "tool/levels/reading.h"

#include "tool/common/text.h"

bool passes(const name_filter *filter, const char *name)
{
    return (!filter->include.count || matches_any(filter->include.items, name)) &&
           !matches_any(filter->exclude.items, name);
}
