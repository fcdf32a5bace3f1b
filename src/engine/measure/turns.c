#include "engine/measure/turns.h"

#include <string.h>

/* A turn ends after the size at which it has come to this. Each costs a new worker. */
#define TURN_SECONDS 1.5

typedef struct {
    const ClaSweep *sweep;
    gint64 size;
    gpointer item;
} Entry;

struct ClaTurns {
    ClaJobLoop *loop;
    GSequence *entries;
    const ClaContext *active; /* whose worker may be running */
};

ClaTurns *cla_turns_new(ClaJobLoop *loop)
{
    return g_memdup2(&(ClaTurns){loop, .entries = g_sequence_new(g_free)}, sizeof(ClaTurns));
}

void cla_turns_free(ClaTurns *turns)
{
    g_sequence_free(turns->entries);
    g_free(turns);
}

static int compare_inputs(const Entry *a, const Entry *b)
{
    int order = strcmp(a->sweep->context->hardware, b->sweep->context->hardware);

    if (order != 0)
        return order;
    if (a->sweep->inputs != b->sweep->inputs)
        return a->sweep->inputs - b->sweep->inputs;
    return (a->size > b->size) - (a->size < b->size);
}

static int compare_entries(gconstpointer pa, gconstpointer pb, G_GNUC_UNUSED gpointer unused)
{
    const Entry *a = pa;
    const Entry *b = pb;
    int order = compare_inputs(a, b);

    return order ? order : a->sweep->place - b->sweep->place;
}

void cla_turns_add(ClaTurns *turns, const ClaSweep *sweep, gint64 size, gpointer item)
{
    g_sequence_insert_sorted(turns->entries, g_memdup2(&(Entry){sweep, size, item}, sizeof(Entry)),
                             compare_entries, NULL);
}

/* Takes out the jobs of the next turn, for all contexts of one piece of hardware. */
static GArray *take_entries(const ClaTurns *turns)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(Entry));
    Entry first = *(Entry *) g_sequence_get(g_sequence_get_begin_iter(turns->entries));
    Entry last = first;
    double seconds = 0;

    while (!g_sequence_is_empty(turns->entries)) {
        GSequenceIter *head = g_sequence_get_begin_iter(turns->entries);
        const Entry *entry = g_sequence_get(head);

        if (!g_str_equal(entry->sweep->context->hardware, first.sweep->context->hardware))
            break;
        if (seconds >= TURN_SECONDS && compare_inputs(entry, &last) != 0)
            break;
        if (entry->sweep->context == first.sweep->context)
            seconds += cla_sweep_cost(entry->sweep, entry->size);
        last = *entry;
        g_array_append_val(taken, last);
        g_sequence_remove(head);
    }
    return taken;
}

static void activate(ClaTurns *turns, const ClaContext *context)
{
    if (turns->active && turns->active != context)
        cla_runner_close_worker(cla_job_loop_runner(turns->loop, turns->active));
    turns->active = context;
}

static void take_turn(ClaTurns *turns, const GArray *entries, const ClaContext *context,
                      ClaTurnFunc run)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();

    for (guint i = 0; i < entries->len; i++)
        if (g_array_index(entries, Entry, i).sweep->context == context)
            g_ptr_array_add(own, &g_array_index(entries, Entry, i));
    for (guint i = 0; i < own->len && !cla_job_loop_is_stopped(turns->loop); i++) {
        const Entry *entry = own->pdata[i];

        activate(turns, context);
        run(entry->item, entry->size,
            i + 1 < own->len && compare_inputs(entry, own->pdata[i + 1]) == 0);
    }
}

void cla_turns_run(ClaTurns *turns, ClaTurnFunc run)
{
    const GPtrArray *contexts = turns->loop->config->system->contexts;
    /* Going back and forth cancels a steady drift, and lets the last context keep its worker. */
    gboolean reversed = turns->loop->pass % 2 == 0;

    while (!g_sequence_is_empty(turns->entries) && !cla_job_loop_is_stopped(turns->loop)) {
        g_autoptr(GArray) entries = take_entries(turns);

        for (guint i = 0; i < contexts->len; i++)
            take_turn(turns, entries, contexts->pdata[reversed ? contexts->len - 1 - i : i], run);
        reversed = !reversed;
    }
    activate(turns, NULL);
}
