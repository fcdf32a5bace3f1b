/* Leaving a backtrace and its size behind for the engine when the process crashes. */
#pragma once

/* Drivers put in signal handlers of their own at any time, so call this before each stage. */
void cla_backtrace_arm(void);

/* Loads the unwinder, which a crashed process may no longer be able to. Call it only once the SDK
 * is loaded, since that may bring a newer one than the system's. */
void cla_backtrace_prepare(void);

/* Leaves /proc/self/status behind, as a crash does: the kernel forgets a dead process's size. */
void cla_backtrace_leave_status(void);
