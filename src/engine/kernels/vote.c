#include "engine/kernels/vote.h"

#include "base/text.h"
#include "engine/kernels/dispute-steps.h"
#include "engine/kernels/kernel-faults.h"
#include "engine/kernels/output-store.h"
#include "engine/kernels/ruling.h"
#include "formats/kernel/header.h"

#include <glib/gstdio.h>

/* So many disputes share their workers. The outputs of their reruns are on disk together. */
#define DISPUTES_AT_ONCE 50

typedef struct {
    ClaKernelHeader *header;
    ClaTraits *traits; /* NULL for SPIR-V */
} File;

typedef struct {
    ClaJobLoop *loop;
    ClaSimulator *simulator;
    GPtrArray *files;    /* of File */
    GPtrArray *disputes; /* that are waiting to be settled */
    GHashTable *kept;    /* the digests of the outputs that are on record */
} Vote;

static void free_file(gpointer data)
{
    File *file = data;

    g_clear_pointer(&file->header, cla_kernel_header_free);
    g_clear_pointer(&file->traits, cla_traits_free);
    g_free(file);
}

static void conclude(const Vote *vote, const ClaDispute *dispute, const ClaRuling *ruling)
{
    static const guint flags[] = {[CLA_RULING_UNCHECKED] = CLA_FLAG_UNCHECKED,
                                  [CLA_RULING_DIFFERS] = CLA_FLAG_UNCHECKED | CLA_FLAG_DIFFERS};
    const ClaAttempt *attempt = ruling->attempt;
    g_autofree char *both = g_strjoin(" ", attempt->detail, ruling->detail, NULL);

    /* Its expected values have had their say, and so has the worker. */
    if (ruling->kind != CLA_RULING_DIFFERS &&
        (dispute->sides.only_printed || (ruling->kind == CLA_RULING_UNCHECKED && !*ruling->detail)))
        return;

    g_autoptr(ClaAttempt) conclusion = cla_record_copy(attempt);
    conclusion->purpose = CLA_PURPOSE_COMPARE;
    conclusion->flags = flags[ruling->kind];
    conclusion->waited = 0;
    g_array_set_size(conclusion->samples, 0);
    cla_text_set(&conclusion->detail, g_strstrip(both));
    cla_job_loop_record(vote->loop, conclusion);
}

/* One more run, against the reference, gives the failure its calls. */
static void blame(const Vote *vote, const ClaDispute *dispute, const ClaRuling *ruling)
{
    const ClaContext *context = cla_sides_context(&dispute->sides, ruling->attempt);
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(ClaJob) job = cla_reruns_copy_job(ruling->attempt);

    g_ptr_array_add(job->reference, cla_record_ref(ruling->reference));

    g_autoptr(ClaAttempt) again = cla_job_loop_try(vote->loop, context, job, FALSE, held);
    g_autoptr(ClaAttempt) verdict = cla_record_copy(again);
    cla_runner_close_worker(cla_job_loop_runner(vote->loop, context));
    if (again->status == CLA_STATUS_CANCELLED)
        return;
    verdict->ours = FALSE;
    verdict->flags = 0;
    verdict->purpose = CLA_PURPOSE_COMPARE;
    cla_attempt_fail(verdict, CLA_STATUS_WRONG, CLA_STAGE_VERIFY, "%s", ruling->detail);
    cla_job_loop_record(vote->loop, verdict);
}

static GPtrArray *list_attempts(const ClaSides *sides)
{
    GPtrArray *attempts = g_ptr_array_new();

    for (guint i = 0; i < sides->all->len; i++)
        g_ptr_array_extend(attempts, ((const ClaSide *) sides->all->pdata[i])->attempts, NULL,
                           NULL);
    return attempts;
}

/* Oclgrind takes a vector that is put together from its lanes for uninitialised, so with vectors it
 * is asked only if an SDK differs from itself. */
static gboolean may_be_uninitialised(const ClaDispute *dispute)
{
    gboolean may = dispute->traits && !dispute->traits->vectors;

    for (guint i = 0; i < dispute->sides.all->len; i++)
        may |= ((const ClaSide *) dispute->sides.all->pdata[i])->unsteady;
    return may;
}

static void pronounce(const Vote *vote, const ClaDispute *dispute)
{
    g_autoptr(GPtrArray) attempts = list_attempts(&dispute->sides);
    g_auto(ClaOpinion) opinion =
        cla_rulings_need_opinion(dispute)
            ? cla_simulator_ask(vote->simulator, attempts, may_be_uninitialised(dispute))
            : (ClaOpinion){0};
    g_autoptr(GArray) rulings = cla_rulings_make(dispute, &opinion);

    /* Stopping cuts the controls short, and then nothing has been shown. */
    for (guint i = 0; i < rulings->len && !cla_job_loop_is_stopped(vote->loop); i++) {
        const ClaRuling *ruling = &g_array_index(rulings, ClaRuling, i);

        (ruling->kind == CLA_RULING_WRONG ? blame : conclude)(vote, dispute, ruling);
    }
}

static void take_step(const Vote *vote, guint step, GPtrArray *all)
{
    const GPtrArray *disputes = vote->disputes;
    GPtrArray *reruns = cla_reruns_new();
    g_autofree guint *starts = g_new0(guint, disputes->len + 1);

    for (guint i = 0; i < disputes->len; i++) {
        cla_dispute_ask(disputes->pdata[i], step, reruns);
        starts[i + 1] = reruns->len;
    }
    cla_reruns_run(vote->loop, reruns);
    for (guint i = 0; i < disputes->len; i++) {
        guint count = starts[i + 1] - starts[i];

        cla_dispute_weigh(disputes->pdata[i], step,
                          count ? (ClaRerun *const *) reruns->pdata + starts[i] : NULL, count);
    }
    g_ptr_array_extend_and_steal(all, reruns);
}

static void remove_outputs(const Vote *vote, const GPtrArray *outputs)
{
    for (guint i = 0; outputs && i < outputs->len; i++) {
        const ClaOutput *output = outputs->pdata[i];
        g_autofree char *path = cla_output_path(output, vote->loop->output_folder);

        if (!g_hash_table_contains(vote->kept, output->digest))
            g_unlink(path);
    }
}

static void settle_disputes(const Vote *vote)
{
    g_autoptr(GPtrArray) reruns = cla_reruns_new();

    for (guint step = 0; step < cla_dispute_count_steps(); step++)
        take_step(vote, step, reruns);
    for (guint i = 0; i < vote->disputes->len && !cla_job_loop_is_stopped(vote->loop); i++)
        pronounce(vote, vote->disputes->pdata[i]);
    for (guint i = 0; i < reruns->len; i++)
        remove_outputs(vote, ((const ClaRerun *) reruns->pdata[i])->outputs);
    g_ptr_array_set_size(vote->disputes, 0);
}

static gboolean is_repeat(gconstpointer pa, gconstpointer pb)
{
    const ClaAttempt *a = pa;
    const ClaAttempt *b = pb;
    gboolean same = g_str_equal(a->context, b->context) && a->outputs->len == b->outputs->len;

    for (guint i = 0; same && i < a->outputs->len; i++)
        same = g_str_equal(((ClaOutput *) a->outputs->pdata[i])->digest,
                           ((ClaOutput *) b->outputs->pdata[i])->digest);
    return same;
}

static void compare_outputs(const Vote *vote, const File *file, const ClaKernelTest *test,
                            const GPtrArray *attempts)
{
    const ClaJobLoopConfig *config = vote->loop->config;
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    ClaSides sides = {config->system, vote->loop->output_folder,
                      test->tolerance > 0 ? test->tolerance : config->plan->tolerance,
                      file->header->captured_on, .only_printed = test->outputs->len > 0};

    for (guint i = 0; i < attempts->len; i++) {
        ClaAttempt *attempt = attempts->pdata[i];

        if (attempt->status == CLA_STATUS_OK && attempt->outputs->len > 0 &&
            !g_ptr_array_find_with_equal_func(distinct, attempt, is_repeat, NULL))
            g_ptr_array_add(distinct, attempt);
    }
    if (distinct->len == 0)
        return;
    cla_sides_fill(&sides, distinct);

    ClaDispute *dispute = cla_dispute_new(&sides, test, file->traits);
    if (sides.all->len == 1) {
        pronounce(vote, dispute);
        cla_dispute_free(dispute);
        return;
    }
    g_ptr_array_add(vote->disputes, dispute);
    if (vote->disputes->len == DISPUTES_AT_ONCE)
        settle_disputes(vote);
}

static const File *read_file(const Vote *vote, const ClaKernelFile *stored)
{
    g_autofree char *source = cla_text_from_bytes(stored->source);
    File *file = g_new0(File, 1);

    g_ptr_array_add(vote->files, file);
    file->header = cla_kernel_header_parse(source, NULL);
    if (file->header && g_bytes_get_size(stored->module) == 0) {
        g_autofree char *options = g_strjoin(" ", vote->loop->config->plan->build_options,
                                             file->header->build_options, NULL);

        file->traits = cla_traits_find(source, options);
    }
    return file;
}

static void vote_on_test(const Vote *vote, const File *file, const GPtrArray *attempts)
{
    gint64 number = ((const ClaAttempt *) attempts->pdata[0])->job->test;

    if (!file->header || number >= file->header->tests->len)
        return;
    if (file->traits && file->traits->traps && cla_kernel_faults_find_trap(vote->loop, attempts))
        return;
    if (!vote->loop->config->plan->undiagnosed)
        cla_kernel_faults_find_invalid(vote->loop, vote->simulator, attempts);
    compare_outputs(vote, file, file->header->tests->pdata[number], attempts);
}

/* A resumed run has attempts whose outputs are gone. */
static GPtrArray *list_own_attempts(const ClaJobLoop *loop)
{
    GPtrArray *own = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; loop->output_folder && i < loop->attempts->len; i++) {
        const ClaAttempt *attempt = loop->attempts->pdata[i];

        if (attempt->purpose != CLA_PURPOSE_COMPARE && attempt->job->kernel_file &&
            g_str_equal(attempt->job->output_folder, loop->output_folder))
            g_ptr_array_add(own, cla_record_ref(attempt));
    }
    return own;
}

static int compare_tests(gconstpointer pa, gconstpointer pb)
{
    const ClaJob *a = (*(ClaAttempt *const *) pa)->job;
    const ClaJob *b = (*(ClaAttempt *const *) pb)->job;

    return (int) (a->kernel_file != b->kernel_file ? a->kernel_file - b->kernel_file
                                                   : a->test - b->test);
}

static GHashTable *list_digests(const GPtrArray *attempts)
{
    GHashTable *digests = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < attempts->len; i++) {
        const GPtrArray *outputs = ((const ClaAttempt *) attempts->pdata[i])->outputs;

        for (guint j = 0; j < outputs->len; j++) {
            g_hash_table_add(digests, ((ClaOutput *) outputs->pdata[j])->digest);
            g_hash_table_add(digests, ((ClaOutput *) outputs->pdata[j])->captured);
        }
    }
    return digests;
}

static void save_outputs(ClaJobLoop *loop, const GPtrArray *attempts)
{
    const char *target = loop->config->plan->output_folder;
    g_autoptr(GError) error = NULL;

    for (guint i = 0; *target && i < attempts->len && !error; i++)
        cla_output_store_save(attempts->pdata[i], target, &error);
    if (error)
        g_propagate_error(&loop->fault, g_steal_pointer(&error));
}

void cla_vote_on_outputs(ClaJobLoop *loop)
{
    g_autoptr(GPtrArray) attempts = list_own_attempts(loop);
    g_autoptr(GHashTable) kept = list_digests(attempts);
    g_autoptr(ClaSimulator) simulator = cla_simulator_new(loop);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    g_autoptr(GPtrArray) disputes =
        g_ptr_array_new_with_free_func((GDestroyNotify) cla_dispute_free);
    Vote vote = {loop, simulator, files, disputes, kept};
    ClaAttempt *const *all = (ClaAttempt *const *) attempts->pdata;
    const File *file = NULL;

    loop->comparing = TRUE;
    g_ptr_array_sort(attempts, compare_tests);
    for (guint first = 0, end = 0; first < attempts->len && !cla_job_loop_is_stopped(loop);
         first = end) {
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        gint64 number = all[first]->job->kernel_file;

        while (end < attempts->len && compare_tests(&all[first], &all[end]) == 0)
            g_ptr_array_add(own, all[end++]);
        if (!file || all[first - 1]->job->kernel_file != number)
            file = read_file(&vote, loop->config->plan->kernel_files->pdata[number - 1]);
        vote_on_test(&vote, file, own);
    }
    if (disputes->len > 0)
        settle_disputes(&vote);
    loop->comparing = FALSE;
    save_outputs(loop, attempts);
}
