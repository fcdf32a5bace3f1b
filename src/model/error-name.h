/* The names of OpenCL's error codes. */
#pragma once

/* "CL_BUILD_PROGRAM_FAILURE" for -11; or else "an unknown error". */
const char *cla_error_name_find(int code);
