/* Runs one test of a user's file, or only builds a file that has none. */
#include "base/text.h"
#include "benchmarks/kernel/argument-type.h"
#include "benchmarks/kernel/build.h"
#include "benchmarks/kernel/judge.h"
#include "benchmarks/kernel/parsed-file.h"
#include "benchmarks/kernel/skeleton.h"
#include "benchmarks/kernel/stopwatch.h"
#include "benchmarks/kernel/tailoring.h"
#include "benchmarks/registry.h"

typedef struct {
    const ClaKernelHeader *header;
    ClaOperands operands; /* with no test if there is nothing to launch */
    ClaStopwatch stopwatch;
} Run;

static void finish_build(ClaTask *task, ClaProgram program)
{
    const GPtrArray *signatures = cla_signatures_ask(task, program);

    cla_program_finish(task, program);
    if (!cla_task_ok(task))
        return;
    task->attempt->flags |= CLA_FLAG_UNCHECKED;
    if (signatures->len > 0)
        cla_text_take(&task->attempt->skeleton, cla_skeleton_write(signatures));
}

static ClaRange find_range(ClaTask *task, const ClaKernelTest *test)
{
    ClaRange range = {.dimensions = test->dimensions};

    for (guint i = 0; i < range.dimensions; i++) {
        range.global[i] = test->global[i];
        range.local[i] = test->local[i];
        range.offset[i] = test->offset[i];
        if (test->local_list && test->local[i] > 0 && test->global[i] % test->local[i] != 0)
            cla_task_fail(task, CLA_STATUS_SKIPPED,
                          "This local size does not divide the global size.");
    }
    return cla_steps_settle_range(task, range);
}

static void prepare_test(ClaTask *task, Run *run, const ClaKernelTest *test, ClaProgram program)
{
    char *folder = cla_task_keep(task, cla_text_from_bytes(task->kernel_file->folder), g_free);
    g_autofree char *root = cla_text_from_bytes(task->kernel_file->root);
    g_autoptr(GError) error = NULL;

    cla_kernel_test_move_root(test, root);
    if (!cla_kernel_test_inspect(test, folder, &error)) {
        cla_task_fault(task, error->message);
        return;
    }

    ClaRange range = find_range(task, test);
    run->operands = cla_operands_new(task, test, folder,
                                     cla_argument_type_needs_signature(test)
                                         ? cla_signature_ask(task, program, test->kernel)
                                         : NULL);
    cla_steps_add_range(task, program, test->kernel, range, run->operands.arguments,
                        run->operands.count);
    if (task->job->budget > 0 && cla_task_ok(task))
        run->stopwatch = cla_stopwatch_prepare(task, &run->operands, run->header->captured_on);
}

static void prepare(ClaTask *task, gpointer state)
{
    Run *run = state;
    const ClaParsedFile *file = cla_parsed_file_get(task->kernel_file);
    const ClaKernelHeader *header = run->header = file->header;

    if (!header) {
        cla_task_fault(task, "clarena-worker cannot read the kernel’s header.");
        return;
    }

    const ClaKernelTest *test =
        task->job->test < header->tests->len ? header->tests->pdata[task->job->test] : NULL;
    ClaProgram program = cla_kernel_build(task, file->source, header, test, file->needs_signatures);

    if (program.handle && !test)
        finish_build(task, program);
    if (task->job->budget > 0 && (!test || test->must_fail || header->must_not_build))
        cla_task_fail(task, CLA_STATUS_SKIPPED, "%s", N_("It has no test that can be timed."));
    if (program.handle && test && cla_task_ok(task))
        prepare_test(task, run, test, program);
}

static double time_batch(ClaTask *task, gpointer state, guint count)
{
    return cla_stopwatch_time(task, &((Run *) state)->stopwatch, count);
}

/* After timing, what it is judged by is one more launch from the start. */
static void verify(ClaTask *task, gpointer state)
{
    const Run *run = state;

    if (run->stopwatch.operands)
        cla_stopwatch_finish(task, &run->stopwatch);
    if (run->operands.test)
        cla_judge_outputs(task, &run->operands, run->header->captured_on);
}

static void excuse(ClaTask *task, gpointer state)
{
    const ClaKernelHeader *header = ((const Run *) state)->header;

    if (header && task->job->test < header->tests->len)
        cla_tailoring_excuse(task, header, header->tests->pdata[task->job->test]);
}

const ClaBenchmark cla_kernel = {
    .name = CLA_BENCHMARK_KERNEL,
    .title = N_("Your kernel"),
    .summary = N_("A kernel of your own, launched as its file’s opening comment says."),
    .method = &(const ClaMethod){.state_size = sizeof(Run),
                                 .prepare = prepare,
                                 .time_batch = time_batch,
                                 .verify = verify,
                                 .excuse = excuse},
};
