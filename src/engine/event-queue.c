#include "engine/event-queue.h"

struct ClaMailbox {
    ClaBackendListener listener; /* all NULL once closed */
    gpointer data;
    GMainContext *context;
};

typedef enum {
    DISCOVERING,
    DISCOVERED,
    PROGRESS,
    RUN_CHANGED,
    RUN_CLOSED,
    RUN_ENDED,
} Kind;

typedef struct {
    Kind kind;
    ClaMailbox *mailbox;
    gpointer records[2];
    char **pending;
    char *path;
    GError *error;
    ClaProgress progress;
    ClaEnding ending;
    gboolean stopped;
} Letter;

ClaMailbox *cla_mailbox_new(const ClaBackendListener *listener, gpointer data)
{
    ClaMailbox *mailbox = g_atomic_rc_box_new(ClaMailbox);

    *mailbox = (ClaMailbox){*listener, data, g_main_context_ref_thread_default()};
    return mailbox;
}

void cla_mailbox_close(ClaMailbox *mailbox)
{
    mailbox->listener = (ClaBackendListener){0};
    g_main_context_unref(mailbox->context);
    g_atomic_rc_box_release(mailbox);
}

static gboolean deliver(gpointer data)
{
    const Letter *letter = data;
    const ClaBackendListener *listener = &letter->mailbox->listener;
    gpointer subject = letter->records[0];
    gpointer user = letter->mailbox->data;

    if (letter->kind == RUN_CHANGED && letter->records[1])
        g_ptr_array_add(((ClaRun *) subject)->attempts, cla_record_ref(letter->records[1]));
    if (letter->kind == RUN_CLOSED)
        ((ClaRun *) subject)->ending = letter->ending;

    if (letter->kind == DISCOVERING && listener->discovering)
        listener->discovering(subject, letter->pending, user);
    else if (letter->kind == DISCOVERED && listener->discovered)
        listener->discovered(subject, letter->error, user);
    else if (letter->kind == PROGRESS && listener->progress)
        listener->progress(&letter->progress, user);
    else if (letter->kind == RUN_CHANGED && listener->run_changed)
        listener->run_changed(subject, user);
    else if (letter->kind == RUN_ENDED && listener->run_ended)
        listener->run_ended(subject, letter->path, letter->stopped, letter->error, user);
    return G_SOURCE_REMOVE;
}

static void free_letter(gpointer data)
{
    Letter *letter = data;

    for (guint i = 0; i < G_N_ELEMENTS(letter->records); i++)
        g_clear_pointer(&letter->records[i], cla_record_unref);
    g_atomic_rc_box_release(letter->mailbox);
    g_strfreev(letter->pending);
    g_free(letter->path);
    g_clear_error(&letter->error);
    g_free(letter);
}

static void post(ClaMailbox *mailbox, Letter letter, gconstpointer first, gconstpointer second,
                 const GError *error)
{
    g_autoptr(GSource) source = g_idle_source_new();

    letter.mailbox = g_atomic_rc_box_acquire(mailbox);
    letter.records[0] = first ? cla_record_ref(first) : NULL;
    letter.records[1] = second ? cla_record_ref(second) : NULL;
    letter.error = error ? g_error_copy(error) : NULL;
    g_source_set_priority(source, G_PRIORITY_DEFAULT);
    g_source_set_callback(source, deliver, g_memdup2(&letter, sizeof letter), free_letter);
    g_source_attach(source, mailbox->context);
}

void cla_mailbox_discovering(ClaMailbox *mailbox, const ClaSystem *system, char *const *pending)
{
    post(mailbox, (Letter){DISCOVERING, .pending = g_strdupv((char **) pending)}, system, NULL,
         NULL);
}

void cla_mailbox_discovered(ClaMailbox *mailbox, const ClaSystem *system, const GError *error)
{
    post(mailbox, (Letter){.kind = DISCOVERED}, system, NULL, error);
}

void cla_mailbox_progress(ClaMailbox *mailbox, const ClaProgress *progress)
{
    post(mailbox, (Letter){PROGRESS, .progress = *progress}, progress->context, progress->job,
         NULL);
}

void cla_mailbox_run_changed(ClaMailbox *mailbox, ClaRun *run, const ClaAttempt *attempt)
{
    post(mailbox, (Letter){.kind = RUN_CHANGED}, run, attempt, NULL);
}

void cla_mailbox_run_closed(ClaMailbox *mailbox, ClaRun *run, ClaEnding ending)
{
    post(mailbox, (Letter){RUN_CLOSED, .ending = ending}, run, NULL, NULL);
}

void cla_mailbox_run_ended(ClaMailbox *mailbox, const ClaRun *run, const char *path,
                           gboolean stopped, const GError *error)
{
    post(mailbox, (Letter){RUN_ENDED, .path = g_strdup(path), .stopped = stopped}, run, NULL,
         error);
}
