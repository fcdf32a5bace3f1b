/* A target takes any bytes, and aborts if Clarena then breaks one of its promises. */
#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

/* A folder that is removed at exit, and is the user's configuration and data folder. */
const char *fuzz_folder(void);

/* Writes the file @name there. Returns its path, which the caller frees. */
char *fuzz_write(const char *name, const guint8 *data, gsize size);

/* A refusal says why. */
void fuzz_assert_either(gconstpointer result, const GError *error);

/* Valid UTF-8 with nothing that would steer a terminal. */
void fuzz_assert_harmless(const char *text);

/* Damages @text in one place, mostly so that it still parses. */
void fuzz_mutate(GString *text, GRand *random);
