#include "cli/print/capture-text.h"

#include "base/text.h"
#include "capture/journal.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* What is said about a launch or a build whose last event is this one. */
static const char *const remarks[CLA_CAPTURE_EVENTS] = {
    [CLA_CAPTURE_BUILDING] = N_("the program ended while this source was being built"),
    [CLA_CAPTURE_BUILD_FAILED] = N_("this source did not build"),
    [CLA_CAPTURE_KEPT] = N_("the program ended during this launch"),
    [CLA_CAPTURE_FAILED] = N_("the SDK gave an error for this launch"),
    [CLA_CAPTURE_NO_OUTPUTS] =
        N_("kept without its outputs, which did not fit or could not be read"),
    [CLA_CAPTURE_BINARY] = N_("its program was loaded as a binary; if that came from a cache, "
                              "empty it and capture again"),
    [CLA_CAPTURE_NO_SOURCE] = N_("its program was made from neither source nor SPIR-V"),
    [CLA_CAPTURE_LINKED] = N_("its program was linked from parts that do not make one source"),
    [CLA_CAPTURE_SPECIALISED] = N_("its program has SPIR-V specialization constants"),
    [CLA_CAPTURE_ODD_TEXT] = N_("its name has characters that a header cannot hold"),
    [CLA_CAPTURE_FILE_FULL] = N_("its kernel file would have over 4 MiB or 2000 tests"),
    [CLA_CAPTURE_SVM] = N_("it uses shared virtual memory"),
    [CLA_CAPTURE_PIPE] = N_("an argument is a pipe"),
    [CLA_CAPTURE_GRAPHICS] = N_("an argument is shared with OpenGL"),
    [CLA_CAPTURE_UNKNOWN_ARGUMENT] =
        N_("an argument is not set, is released, is a queue or comes from an extension"),
    [CLA_CAPTURE_ODD_IMAGE] = N_("an image has a type or format that a header cannot describe"),
    [CLA_CAPTURE_OVERLAP] = N_("two arguments are overlapping parts of one buffer"),
    [CLA_CAPTURE_HUGE_BUFFER] = N_("a buffer has 2 GiB or more"),
    [CLA_CAPTURE_UNREADABLE] = N_("its memory could be neither read nor copied"),
    [CLA_CAPTURE_HELD_UP] =
        N_("its inputs were not ready while a user event was open or a callback was running"),
    [CLA_CAPTURE_OVER_BUDGET] = N_("it does not fit the budget, which --budget raises"),
    [CLA_CAPTURE_UNWRITABLE] = N_("it could not be written"),
};

typedef struct {
    ClaCaptureEvent event;
    char *subject;
    char *detail;
} Entry;

static void free_entry(gpointer data)
{
    Entry *entry = data;

    g_free(entry->subject);
    g_free(entry->detail);
    g_free(entry);
}

static gboolean is_kept(ClaCaptureEvent event)
{
    return event >= CLA_CAPTURE_KEPT && event < CLA_CAPTURE_KEPT_BEFORE;
}

/* An Entry for each key in @lines, with its last event. But a launch that one process has kept
 * stays so, whatever the others say. */
static GPtrArray *read_entries(char **lines)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func(free_entry);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (; *lines; lines++) {
        g_auto(GStrv) fields = g_strsplit(*lines, "\t", -1);
        guint64 event = 0;

        if (g_strv_length(fields) != 4 ||
            !g_ascii_string_to_unsigned(fields[0], 10, 1, CLA_CAPTURE_EVENTS - 1, &event, NULL))
            continue;

        Entry *entry = g_hash_table_lookup(by_key, fields[1]);
        if (!entry) {
            entry = g_new0(Entry, 1);
            g_ptr_array_add(entries, entry);
            g_hash_table_insert(by_key, g_strdup(fields[1]), entry);
        }
        if (is_kept(entry->event) && !is_kept(event))
            continue;
        entry->event = event;
        cla_text_take(&entry->subject, cla_text_line(fields[2]));
        cla_text_take(&entry->detail, cla_text_line(fields[3]));
    }
    return entries;
}

static char *format_entry(const Entry *entry)
{
    const char *remark = _(remarks[entry->event]);

    if (is_kept(entry->event))
        return g_strdup_printf(_("%s in %s: %s"), entry->subject, entry->detail, remark);
    if (entry->event == CLA_CAPTURE_UNWRITABLE)
        return g_strdup_printf("%s: %s: %s", entry->subject, remark,
                               g_strerror((int) strtol(entry->detail, NULL, 10)));
    return g_strdup_printf("%s: %s", entry->subject, remark);
}

/* Lists what there is to say about the events from @first to @last, each thing once. */
static void list(GString *text, const GPtrArray *entries, ClaCaptureEvent first,
                 ClaCaptureEvent last)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];

        if (entry->event < first || entry->event > last || !remarks[entry->event])
            continue;

        char *line = format_entry(entry);
        g_ptr_array_add(lines, line);
        g_hash_table_insert(
            counts, line,
            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, line)) + 1));
    }
    for (guint i = 0; i < lines->len; i++) {
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, lines->pdata[i]));

        if (!g_hash_table_remove(counts, lines->pdata[i]))
            continue;
        g_string_append_printf(text, "  %s", (char *) lines->pdata[i]);
        if (count > 1)
            g_string_append_printf(text, ngettext(" (%u launch)", " (%u launches)", count), count);
        g_string_append_c(text, '\n');
    }
}

static guint count_events(const GPtrArray *entries, ClaCaptureEvent first, ClaCaptureEvent last)
{
    guint count = 0;

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];

        count += entry->event >= first && entry->event <= last;
    }
    return count;
}

static void add_totals(GString *text, const GPtrArray *entries, const char *budget_line,
                       const char *folder)
{
    char *end = NULL;
    gint64 budget = g_ascii_strtoll(budget_line, &end, 10);
    gint64 left = g_ascii_strtoll(end, NULL, 10);
    g_autofree char *whole = g_format_size_full(budget, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *spent = g_format_size_full(MAX(budget - left, 0), G_FORMAT_SIZE_IEC_UNITS);
    guint kept = count_events(entries, CLA_CAPTURE_KEPT, CLA_CAPTURE_NO_OUTPUTS);
    guint before = count_events(entries, CLA_CAPTURE_KEPT_BEFORE, CLA_CAPTURE_KEPT_BEFORE);

    g_string_append_printf(text,
                           ngettext("Kept %u launch in %s, with %s of a budget of %s.",
                                    "Kept %u launches in %s, with %s of a budget of %s.", kept),
                           kept, folder, spent, whole);
    if (before > 0)
        cla_text_add_sentence(
            text, ngettext("%u was there already.", "%u were there already.", before), before);
    g_string_append_c(text, '\n');
}

char *cla_capture_text(const char *journal, const char *folder, gboolean hints,
                       gboolean *saw_opencl)
{
    g_auto(GStrv) lines = g_strsplit(journal, "\n", -1);
    g_autoptr(GPtrArray) entries = read_entries(lines);
    g_autofree char *shown = cla_text_flat(folder);
    g_autofree char *quoted = cla_text_quote(shown);

    *saw_opencl = entries->len > 0;
    if (!*saw_opencl)
        return g_strdup_printf(
            "%s\n", _("No OpenCL call was seen, so nothing was captured. Either the program made "
                      "none or found no SDK, or it does not use a loader with layers, such as "
                      "ocl-icd 2.3 or later."));

    GString *text = g_string_new(NULL);
    guint left_out = count_events(entries, CLA_CAPTURE_BINARY, CLA_CAPTURE_UNWRITABLE);

    add_totals(text, entries, lines[0], shown);
    list(text, entries, CLA_CAPTURE_BUILDING, CLA_CAPTURE_KEPT_BEFORE);
    if (left_out > 0) {
        g_string_append_printf(
            text,
            ngettext("%u launch cannot be replayed:", "%u launches cannot be replayed:", left_out),
            left_out);
        g_string_append_c(text, '\n');
        list(text, entries, CLA_CAPTURE_BINARY, CLA_CAPTURE_UNWRITABLE);
    }

    gboolean kept = count_events(entries, CLA_CAPTURE_BUILDING, CLA_CAPTURE_KEPT_BEFORE) >
                    count_events(entries, CLA_CAPTURE_BUILT, CLA_CAPTURE_BUILT);

    if (kept)
        g_string_append_printf(
            text, "%s\n",
            _("The folder holds the program’s source and data, so take care whom you give it to."));
    else if (left_out == 0)
        g_string_append_printf(text, "%s\n", _("The program used OpenCL, but launched no kernel."));
    if (kept && hints)
        g_string_append_printf(text, "%s\n  clarena-cli check --kernel %s\n",
                               _("To try it on every SDK:"), quoted);
    return g_string_free(text, FALSE);
}
