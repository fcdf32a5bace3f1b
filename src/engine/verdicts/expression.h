/* The templates and tests in a program's file. What a name stands for is never read as either. */
#pragma once

#include <glib.h>

/* Gives the value of {@name}, or of {@name:@argument}, which the caller frees. */
typedef struct {
    char *(*look_up)(const char *name, const char *argument, gconstpointer data);
    gconstpointer data;
} ClaScope;

/* @text with its names replaced. The caller frees the result. */
char *cla_expression_expand(const char *text, const ClaScope *scope);

/* The value of a template or a test; empty if that does not hold. The caller frees the result. */
char *cla_expression_evaluate(const char *text, const ClaScope *scope);

gboolean cla_expression_holds(const char *text, const ClaScope *scope);
