#include "app/stored-runs.h"

#include "app/background.h"
#include "app/settings.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/storage/history.h"
#include "engine/storage/run-reader.h"
#include "engine/stress/mark.h"
#include "present/document/outline.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    char **paths;     /* then those that opened, the oldest run's first */
    gboolean foreign; /* they may not be in the history yet */
    gboolean unasked; /* so no page turns, and no trouble is told of */
    gboolean ordered; /* the first is the baseline, whatever its age */
    guint generation;
    /* The first of each kind of trouble. */
    GError *refusal;
    GError *damage;
    GError *unkept;
} Opening;

static void free_opening(gpointer data)
{
    Opening *opening = data;

    g_strfreev(opening->paths);
    g_clear_error(&opening->refusal);
    g_clear_error(&opening->damage);
    g_clear_error(&opening->unkept);
    g_free(opening);
}

static GError **if_first(GError **error)
{
    return *error ? NULL : error;
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    return strcmp((*(ClaRun *const *) a)->time, (*(ClaRun *const *) b)->time);
}

static void open_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    Opening *opening = data;
    g_auto(GStrv) paths = g_steal_pointer(&opening->paths);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(GHashTable) places = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    for (char **path = paths; *path; path++) {
        ClaRun *run = cla_run_reader_read(*path, &opening->damage, if_first(&opening->refusal));
        char *copy = run && opening->foreign && !cla_run_reader_is_reference(*path)
                         ? cla_history_import(*path, run, if_first(&opening->unkept))
                         : NULL;

        if (run) {
            g_ptr_array_add(runs, run);
            g_hash_table_insert(places, run, copy ? copy : g_strdup(*path));
        }
    }
    if (!opening->ordered)
        g_ptr_array_sort(runs, compare_times);
    for (guint i = 0; i < runs->len; i++)
        cla_text_append(&opening->paths, g_hash_table_lookup(places, runs->pdata[i]));
    g_task_return_pointer(task, runs->len ? cla_analysis_new(runs, NULL) : NULL,
                          (GDestroyNotify) cla_analysis_unref);
}

static void on_opened(GObject *source, GAsyncResult *result, gpointer data)
{
    ClaWindow *window = CLA_WINDOW(source);
    const ClaWindowParts *parts = cla_window_get_parts(window);
    Opening *opening = data;
    g_autoptr(ClaAnalysis) analysis = g_task_propagate_pointer(G_TASK(result), NULL);

    if (parts->state->phase == CLA_PHASE_CLOSED || opening->generation != parts->state->generation)
        return;

    ClaView view = analysis ? cla_view_of_analysis(analysis) : CLA_VIEW_RESULTS;
    if (analysis && !opening->unasked) {
        cla_history_page_undelete(parts->history, opening->paths);
        cla_window_show_analysis(window, view, analysis);
    }
    cla_run_controller_end_opening(parts->controller, view, analysis, opening->paths);
    if (opening->unasked)
        return;
    if (opening->refusal)
        cla_widgets_alert(window, _("Could Not Open the Run"), opening->refusal);
    else if (opening->damage)
        cla_widgets_alert(window, _("Damaged Lines Were Left Out"), opening->damage);
    else if (opening->unkept)
        cla_widgets_alert(window, _("Could Not Add the Run to the History"), opening->unkept);
}

static void start_opening(ClaWindow *window, char **paths, Opening opening)
{
    if (cla_window_get_parts(window)->state->phase == CLA_PHASE_RUNNING) {
        cla_widgets_toast(cla_window_get_parts(window)->toasts, "%s",
                          _("Runs can be opened once this one has ended"));
        return;
    }

    opening.paths = g_strdupv(paths);
    opening.generation =
        opening.unasked
            ? cla_window_get_parts(window)->state->generation
            : cla_run_controller_begin_opening(cla_window_get_parts(window)->controller);
    cla_background_run(window, open_in_thread, g_memdup2(&opening, sizeof opening), free_opening,
                       on_opened);
}

void cla_stored_runs_open(ClaWindow *window, char **paths)
{
    start_opening(window, paths, (Opening){.foreign = TRUE});
}

static void open_from_history(ClaWindow *window, char **paths)
{
    start_opening(window, paths, (Opening){0});
}

CLA_ACTION(compare_with_baseline)
{
    g_autofree char *baseline = cla_settings_get_path(CLA_BASELINE_SETTING);
    char **paths = cla_window_get_parts(data)->state->models[CLA_VIEW_RESULTS].paths;

    if (baseline && paths)
        start_opening(data, (char *[]){baseline, *paths, NULL}, (Opening){.ordered = TRUE});
}

/* The first of the measurements on show comes before the @others. */
static void compare_with(ClaWindow *window, char **others, gboolean foreign)
{
    char **own = cla_window_get_parts(window)->state->models[CLA_VIEW_RESULTS].paths;
    g_auto(GStrv) paths = NULL;

    if (!own)
        return;
    cla_text_append(&paths, *own);
    for (; *others; others++)
        cla_text_append(&paths, *others);
    start_opening(window, paths, (Opening){.foreign = foreign, .ordered = TRUE});
}

CLA_ACTION(open_first)
{
    compare_with(data, (char *[]){NULL}, FALSE);
}

CLA_ACTION(compare_with_reference)
{
    compare_with(data, (char *[]){CLA_RUN_READER_REFERENCE "h200", NULL}, FALSE);
}

static void compare_with_chosen(GtkWindow *window, char **paths)
{
    compare_with(CLA_WINDOW(window), paths, TRUE);
}

CLA_ACTION(compare_with_file)
{
    cla_file_chooser_open_runs(data, compare_with_chosen);
}

static void update_actions(ClaWindow *window)
{
    const ClaAnalysis *analysis = cla_window_get_shown_analysis(window);
    gboolean comparable = analysis && analysis->overviews->len > 0 &&
                          cla_window_get_view(window) == CLA_VIEW_RESULTS &&
                          cla_window_get_model(window)->paths &&
                          cla_window_get_parts(window)->state->phase != CLA_PHASE_RUNNING;

    cla_widgets_enable_action(window, "compare-with-reference", comparable);
    cla_widgets_enable_action(window, "compare-with-file", comparable);
}

static void remember_run(ClaWindow *window)
{
    const ClaRunState *state = cla_window_get_parts(window)->state;
    char **paths = state->models[state->view].paths;

    if (paths && cla_views[state->view].last_run && !state->diagnosed)
        cla_settings_set_path(cla_views[state->view].last_run, *paths);
}

static void reopen_last(ClaWindow *window, ClaView view)
{
    g_autofree char *path = cla_settings_get_path(cla_views[view].last_run);

    if (path)
        start_opening(window, (char *[]){path, NULL}, (Opening){.unasked = TRUE});
}

static void collect_in_thread(GTask *task, G_GNUC_UNUSED gpointer source,
                              G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    g_task_return_pointer(task, cla_stress_marks_collect(), (GDestroyNotify) g_array_unref);
}

/* A stress test that broke off is the last one, though nothing could note that then. */
static void on_collected(GObject *source, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    ClaWindow *window = CLA_WINDOW(source);
    const ClaRunState *state = cla_window_get_parts(window)->state;
    g_autoptr(GArray) lost = g_task_propagate_pointer(G_TASK(result), NULL);

    if (state->phase == CLA_PHASE_CLOSED)
        return;
    for (guint i = 0; i < lost->len; i++) {
        const ClaLostTest *test = &g_array_index(lost, ClaLostTest, i);
        g_autofree char *text = cla_document_describe_lost(test->run, test->path, test->restarted);

        cla_settings_set_path(cla_views[CLA_VIEW_STRESS].last_run, test->path);
        cla_widgets_tell(window, _("A Stress Test Broke Off"), text);
    }
    if (state->phase != CLA_PHASE_RUNNING && !state->models[CLA_VIEW_STRESS].analysis)
        reopen_last(window, CLA_VIEW_STRESS);
}

void cla_stored_runs_reopen_last(ClaWindow *window)
{
    reopen_last(window, CLA_VIEW_RESULTS);
    reopen_last(window, CLA_VIEW_COMPATIBILITY);
    cla_background_run(window, collect_in_thread, NULL, NULL, on_collected);
}

static int find_file(const ClaViewModel *model, const char *path)
{
    return model->paths ? cla_name_lookup((const char *const *) model->paths, path) : -1;
}

typedef struct {
    ClaView view;
    ClaAnalysis *shown;
    GPtrArray *runs; /* its runs, one of them renamed */
} Renaming;

static void free_renaming(gpointer data)
{
    Renaming *renaming = data;

    cla_analysis_unref(renaming->shown);
    g_ptr_array_unref(renaming->runs);
    g_free(renaming);
}

static void rename_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                             G_GNUC_UNUSED GCancellable *cancellable)
{
    g_task_return_pointer(task, cla_analysis_new(((Renaming *) data)->runs, NULL),
                          (GDestroyNotify) cla_analysis_unref);
}

static void on_renamed(GObject *controller, GAsyncResult *result, gpointer data)
{
    const ClaRunState *state = cla_run_controller_get_state(CLA_RUN_CONTROLLER(controller));
    const Renaming *renaming = data;
    g_autoptr(ClaAnalysis) analysis = g_task_propagate_pointer(G_TASK(result), NULL);

    if (state->phase != CLA_PHASE_CLOSED &&
        state->models[renaming->view].analysis == renaming->shown)
        cla_run_controller_set_analysis(CLA_RUN_CONTROLLER(controller), renaming->view, analysis);
}

static void rename_run(ClaRunController *controller, const char *path, const char *name)
{
    for (ClaView view = CLA_VIEW_RESULTS; view < CLA_VIEWS; view++) {
        const ClaViewModel *model = &cla_run_controller_get_state(controller)->models[view];
        int index = find_file(model, path);

        if (index < 0 || !model->analysis)
            continue;

        Renaming renaming = {view, .runs = cla_records_keep(model->analysis->runs)};
        g_autoptr(ClaRun) renamed = cla_record_share(renaming.runs->pdata[index]);

        cla_text_set(&renamed->name, name);
        cla_record_set(&renaming.runs->pdata[index], renamed);
        cla_analysis_set(&renaming.shown, model->analysis);
        cla_background_run(controller, rename_in_thread, g_memdup2(&renaming, sizeof renaming),
                           free_renaming, on_renamed);
    }
}

void cla_stored_runs_attach(ClaWindow *window)
{
    const ClaWindowParts *parts = cla_window_get_parts(window);
    const GActionEntry actions[] = {
        {.name = "compare-with-baseline", .activate = compare_with_baseline},
        {.name = "compare-with-reference", .activate = compare_with_reference},
        {.name = "open-first", .activate = open_first},
        {.name = "compare-with-file", .activate = compare_with_file},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update_actions), NULL);
    CLA_OBSERVE(parts->controller, "run-ended", remember_run, window);
    CLA_OBSERVE(parts->history, "open", open_from_history, window);
    CLA_OBSERVE(parts->history, "renamed", rename_run, parts->controller);
    CLA_OBSERVE(parts->history, "deleted", cla_run_controller_forget_file, parts->controller);
}
