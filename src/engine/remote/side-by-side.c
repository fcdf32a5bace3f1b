#include "engine/remote/side-by-side.h"

#include "base/error.h"
#include "engine/remote/remote-work.h"

#include <glib/gi18n.h>

typedef struct {
    const ClaWork *work;
    ClaWork relay; /* the same, with the functions below */
    const ClaSystem *found;
    GError *local_fault;

    GMutex lock;        /* for the rest, and for calling @work */
    GHashTable *paces;  /* by the name of each host at work: its last ClaProgress */
    double fraction;    /* that was last reported */
    gint64 next_report; /* by the monotonic clock */
    guint finished;
    guint lost;
    GError *first_loss;
} Merger;

/* The run takes as long as its slowest host. */
static void merge_progress(const ClaProgress *progress, gpointer data)
{
    Merger *merger = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&merger->lock);
    ClaProgress merged = *progress;
    GHashTableIter iter;
    gpointer pace = NULL;

    g_hash_table_insert(merger->paces, progress->context->host,
                        g_memdup2(progress, sizeof *progress));
    /* Each host of a stress test reports every second, and a front end then sums all series. */
    if (!progress->job && g_get_monotonic_time() < merger->next_report)
        return;
    merger->next_report = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
    g_hash_table_iter_init(&iter, merger->paces);
    while (g_hash_table_iter_next(&iter, NULL, &pace)) {
        merged.fraction = MIN(merged.fraction, ((ClaProgress *) pace)->fraction);
        merged.seconds_left = MAX(merged.seconds_left, ((ClaProgress *) pace)->seconds_left);
    }
    merged.fraction = merger->fraction = MAX(merged.fraction, merger->fraction);
    merger->work->progress(&merged, merger->work->data);
}

static void merge_record(gconstpointer record, gpointer data)
{
    Merger *merger = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&merger->lock);

    if (((const ClaRecord *) record)->type == &cla_remote_type) {
        g_hash_table_remove(merger->paces, ((const ClaRemote *) record)->name);
        merger->finished++;
    }
    merger->work->record(record, merger->work->data);
}

static void merge_notice(const char *text, gpointer data)
{
    Merger *merger = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&merger->lock);

    merger->work->notice(text, merger->work->data);
}

static void lose(const ClaRemote *remote, const char *reason, gpointer data)
{
    Merger *merger = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&merger->lock);
    g_autofree char *text = g_strdup_printf("%s: %s", remote->name, reason);

    g_hash_table_remove(merger->paces, remote->name);
    if (g_cancellable_is_cancelled(merger->work->cancellable))
        return;
    merger->work->notice(text, merger->work->data);
    if (merger->lost++ == 0)
        cla_fail(&merger->first_loss, CLA_ERROR_FAULT, "%s", text);
}

static gpointer work_locally(gpointer data)
{
    Merger *merger = data;

    cla_work_do_locally(&merger->relay, merger->found, &merger->local_fault);
    g_mutex_lock(&merger->lock);
    g_hash_table_remove(merger->paces, "");
    g_mutex_unlock(&merger->lock);
    return NULL;
}

gboolean cla_side_by_side_do(ClaHosts *hosts, const ClaWork *work, const GPtrArray *remotes,
                             const ClaSystem *found, GError **fault)
{
    g_autoptr(GHashTable) paces = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Merger merger = {work, *work, found, .paces = paces};

    merger.relay.progress = merge_progress;
    merger.relay.record = merge_record;
    merger.relay.notice = merge_notice;
    merger.relay.data = &merger;
    g_mutex_init(&merger.lock);

    GThread *local = found ? g_thread_new("local", work_locally, &merger) : NULL;

    cla_remote_work_do(hosts, &merger.relay, remotes, lose);
    if (local)
        g_thread_join(local);
    g_mutex_clear(&merger.lock);
    if (merger.lost > 1)
        g_prefix_error(&merger.first_loss, _("%u hosts had trouble. "), merger.lost);
    if (merger.first_loss)
        g_propagate_error(fault, merger.first_loss);
    else if (merger.local_fault)
        g_propagate_error(fault, g_steal_pointer(&merger.local_fault));
    g_clear_error(&merger.local_fault);
    return merger.finished == remotes->len;
}
