#include "formats/matrix/entries.h"

#include "base/host-memory.h"

#include <glib/gi18n.h>

#define FIRST_CAPACITY 4096

gboolean cla_entries_check_memory(const ClaEntries *entries, guint64 bytes, GError **error)
{
    gsize available = cla_host_memory_available();

    if (bytes <= available)
        return TRUE;
    g_autofree char *needed_text = g_format_size(bytes);
    g_autofree char *available_text = g_format_size(available);
    return cla_lines_fail(entries->header.line, error,
                          _("a matrix of this size needs %s of memory, and %s is available"),
                          needed_text, available_text);
}

/* The C library moves a large block by remapping it, so this neither copies nor needs twice the
 * memory. */
static gboolean resize(ClaEntries *entries, gsize capacity)
{
    ClaEntry *items = g_try_renew(ClaEntry, entries->items, MAX(capacity, 1));

    if (!items)
        return FALSE;
    entries->items = items;
    entries->capacity = capacity;
    return TRUE;
}

gboolean cla_entries_grow(ClaEntries *entries, GError **error)
{
    gsize doubled = MAX(2 * entries->capacity, FIRST_CAPACITY);

    return resize(entries, MIN(doubled, entries->header.entries)) ||
           cla_lines_fail(entries->header.line, error, _("the memory ran out after %zu entries"),
                          entries->count);
}

void cla_entries_truncate(ClaEntries *entries, gsize count)
{
    entries->count = count;
    resize(entries, count);
}

void cla_entries_clear(ClaEntries *entries)
{
    g_free(entries->items);
    *entries = (ClaEntries){0};
}
