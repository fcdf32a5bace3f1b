/* Text from drivers and users made harmless, and numbers made readable. The caller frees every
 * result. */
#pragma once

#include <glib.h>

/* Valid UTF-8 with no control characters but newline and tab, and nothing that reorders text. */
char *cla_text_clean(const char *text);

/* As cla_text_clean(), on one line: a newline or a tab becomes a space, and spaces stay as they
 * are.
 */
char *cla_text_flat(const char *text);

/* As cla_text_clean(), on one trimmed line with single spaces. */
char *cla_text_line(const char *text);

/* @word as a shell takes it, in quotes only if it needs them. */
char *cla_text_quote(const char *word);

/* Lower-case ASCII letters and digits with single dashes between them. */
char *cla_text_slug(const char *text);

/* A figure to three significant digits, never with an exponent: "0.0123", "25.3", "45300". */
char *cla_text_figure(double value);

/* Such a figure with its @unit: "25.3 GB/s". */
char *cla_text_quantity(double value, const char *unit);

/* A duration in the unit that suits it: "12.3 µs", "450 ms", "2.10 s". */
char *cla_text_seconds(double seconds);

/* A time to wait, no finer than an estimate deserves: "25 s", "3 min". */
char *cla_text_estimate(double seconds);

/* A time that has passed: "42 s", "12 min 5 s", "3 h 20 min". */
char *cla_text_duration(double seconds);

/* A problem size, exactly: "1000", "8192", "64Ki", "16Mi". */
char *cla_text_size(gint64 size);

/* @name, or if the NULL-terminated list @taken holds that, @name with a dash and a number. */
char *cla_text_unique(char *const *taken, const char *name);

/* @bytes up to the first NUL, as a string that has not been cleaned. */
char *cla_text_from_bytes(GBytes *bytes);

/* Appends a formatted sentence to @text, after a space unless it is the first. */
void cla_text_add_sentence(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* @text shortened in its middle to at most @most characters. */
char *cla_text_shorten(const char *text, glong most);

/* The translation of @text, which a worker or a run file supplied, or else @text. Nobody frees it.
 */
const char *cla_text_translate(const char *text);

/* Frees *@field and stores @value in it, which it takes. */
void cla_text_take(char **field, char *value);

/* Frees *@field and stores a copy of @value in it. */
void cla_text_set(char **field, const char *value);

/* Appends a copy of @value to the NULL-terminated list *@list. */
void cla_text_append(char ***list, const char *value);

/* As cla_text_append(), unless the list holds @value already. */
void cla_text_append_once(char ***list, const char *value);

/* Frees what the list *@list holds, and leaves it empty. */
void cla_text_clear(char ***list);

/* Whether the NULL-terminated @list holds @value. */
gboolean cla_text_listed(char *const *list, const char *value);

/* Orders the NULL-terminated @list by its bytes. */
void cla_text_sort(char **list);

/* The @group of each match of the regular expression @pattern in the bytes of @text. */
GStrv cla_text_find_all(const char *text, const char *pattern, int group);

/* Appends to the XML or HTML @text. Every string among the arguments is escaped. */
void cla_text_add_markup(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
