/* What the layer counts for `clarena-cli try`. All processes of the program map one such file, so
 * it is up to date however they end. It starts as zeros. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#define CLA_METER_VARIABLE "CLARENA_METER" /* its absolute path */
#define CLA_METER_KERNELS 4096

/* The calls of one sort. */
typedef struct {
    atomic_ullong key; /* of a kernel's name; 0 while the entry is free */
    char name[128];
    atomic_uint pending; /* those that have begun and not ended */
    atomic_uint failures;
    atomic_int error;    /* OpenCL's code for the first of those */
    atomic_ullong count; /* the ones that succeeded */
    atomic_ullong nanoseconds;
} ClaMeterEntry;

typedef struct {
    bool waits; /* a call ends when its command has finished, not when that is enqueued */
    atomic_bool loaded;
    atomic_ullong calls; /* that have begun, of every sort */
    atomic_bool has_build_error;
    char build_error[256]; /* the first error in the log of the first build that failed with one */
    ClaMeterEntry building;
    ClaMeterEntry transfers; /* with the making of buffers and images */
    ClaMeterEntry kernels[CLA_METER_KERNELS];
} ClaMeterFile;
