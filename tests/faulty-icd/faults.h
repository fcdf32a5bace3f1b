/* The faults that this copy of the library was asked for; README.md has their syntax. */
#pragma once

#include <glib.h>

typedef enum {
    FAULT_NONE,
    FAULT_ERROR,
    FAULT_DROP,
    FAULT_WRONG,
    FAULT_NAN,
} FaultEffect;

/* Reads the faults at @path and returns the name of the real library. */
const char *faults_load(const char *path);

/* The value of the `set` line for @name, or NULL. */
const char *faults_setting(const char *name);

/* Commits the faults planned for @point. What the caller must do itself is returned, with the
 * status for FAULT_ERROR in *@code. @kernel names the kernel in play. */
FaultEffect faults_strike(const char *point, const char *kernel, int *code);
