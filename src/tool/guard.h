/* Other libraries' readers may print, or crash on files that they do not expect. Between these two
 * calls standard error is put aside, and a crash ends the command with one line like any fault. */
#ifndef COLLI_TOOL_GUARD_H
#define COLLI_TOOL_GUARD_H

void begin_guard(const char *path, const char *library);
void end_guard(void);

#endif
