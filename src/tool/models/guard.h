/* Other libraries' readers may print, or crash on files that they do not expect. Between these two
 * calls standard error is put aside, and a crash ends the command with one line like any fault. */
#ifndef COLLI_TOOL_GUARD_H
#define COLLI_TOOL_GUARD_H

void begin_guard(const char *path, const char *library);
void end_guard(void);

/* Fails with "out of memory", also within a guard. It is the C++ readers' new_handler, since their
 * libraries take a failed allocation for a fault of the file, or abort. */
void fail_for_memory(void);

#endif
