/* The host's monotonic clock, which times everything. */
#pragma once

#include <time.h>

/* Seconds since some fixed moment. */
static inline double cla_clock_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}
