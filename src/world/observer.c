#include "world/observer.h"

colli_status colli_after_call(const observed_call *call, colli_status status)
{
    return call ? call->observer->after(call->observer, status) : status;
}
