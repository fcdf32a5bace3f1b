/* The host, as the operating system sees it. SDKs disagree on the CPU's name and caches. */
#pragma once

#include "model/system.h"

/* The caller unrefs the result. */
ClaHost *cla_host_describe(void);
