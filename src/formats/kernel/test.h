/* One launch that a header describes. */
#pragma once

#include "formats/kernel/argument.h"

typedef struct {
    char *name;
    char *kernel;
    gboolean must_fail;
    guint64 dimensions;
    gsize global[3];
    gsize local[3]; /* zeros leave the choice to the SDK */
    gsize offset[3];
    GPtrArray *inputs; /* of ClaTestArgument */
    GPtrArray *outputs;
    GPtrArray *seen;
    double tolerance;  /* for comparing reals between SDKs; 0 if it has none */
    double operations; /* of one launch; likewise */
    double bytes;
    double launches;     /* how often a program made it; likewise */
    char **define_lists; /* to sweep: each a name and its values */
    char *local_list;    /* likewise, between commas; or NULL */

    /* These tell of one setting of such a sweep. */
    char *sweep;    /* the name of the test that it is of; or NULL */
    char **defines; /* NAME=VALUE */
} ClaKernelTest;

#define CLA_MAX_TESTS 2000

/* One with the settings of @defaults, but no name or arguments. The caller frees the result. */
ClaKernelTest *cla_kernel_test_new(const ClaKernelTest *defaults);

void cla_kernel_test_free(ClaKernelTest *test);

/* The argument with @index in @arguments, or NULL. */
const ClaTestArgument *cla_kernel_test_find_argument(const GPtrArray *arguments, guint index);

/* Fails unless the two of one index, in the inputs and the outputs, fit each other. */
gboolean cla_kernel_test_check_twins(const ClaKernelTest *test, guint index, GError **error);

/* Reads up to three @sizes, or "NULL". */
gboolean cla_kernel_test_parse_sizes(const char *text, gsize *sizes, GError **error);

/* Adds a test for each setting of @test's sweeps to @tests, or just a copy if it has none. Fails if
 * one cannot be launched. */
gboolean cla_kernel_test_expand(const ClaKernelTest *test, GPtrArray *tests, GError **error);

/* Has its data files that are named by absolute paths looked for under @root. */
void cla_kernel_test_move_root(const ClaKernelTest *test, const char *root);

/* Looks at its data files, whose paths start at @folder. An error's message starts with the line's
 * number. */
gboolean cla_kernel_test_inspect(const ClaKernelTest *test, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaKernelTest, cla_kernel_test_free)
