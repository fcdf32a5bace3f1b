/* A compiler that fails may leave dumps in the working folder, as PoCL 7 does with broken.dot. That
 * folder stays the user's for a build, whose options and includes may refer to it, but not for what
 * a driver compiles later. */
#pragma once

/* Goes to the folder that the engine has named, if any; and back. */
void cla_scratch_enter(void);
void cla_scratch_leave(void);
