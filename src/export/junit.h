/* Runs as a JUnit report, which CI services show. */
#pragma once

#include "present/document/document.h"

/* For each ClaDocument in @documents, which are of one run each: a suite for each context, with a
 * test for each row; and a last one whose test fails if the command does. The caller frees the
 * result. */
char *cla_junit_format(const GPtrArray *documents);

/* The report of a command that has come to no run, or not yet. */
extern const char cla_junit_without_run[];
