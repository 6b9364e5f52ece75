/* Other libraries' readers may print, or crash on unexpected files. Between these two calls,
 * standard error is silenced, and a crash ends the command with an ordinary one-line error. */
#ifndef COLLI_TOOL_GUARD_H
#define COLLI_TOOL_GUARD_H

void begin_guard(const char *path, const char *library);
void end_guard(void);

/* Fails with "out of memory", even within a guard. The C++ readers use this as their new_handler,
 * since their libraries would blame a failed allocation on the file, or abort. */
void fail_for_memory(void);

#endif
