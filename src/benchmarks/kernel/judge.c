#include "benchmarks/kernel/judge.h"

#include "base/text.h"
#include "formats/kernel/agreement.h"
#include "formats/kernel/printed.h"
#include "worker/call-tracer.h"

#include <math.h>

/* What a reproducer can check. */
#define MAX_PRINTED_LINE 400

#define REFERENCE_GONE "The other SDKs’ outputs were kept only until their run ended."

/* For the value at @place, one of @all. */
static void fail_at(ClaTask *task, guint argument, const ClaDisagreement *place,
                    const ClaDisagreement *all, const char *source)
{
    g_autofree char *found = cla_scalar_format(place->scalar, place->value);
    g_autofree char *right = cla_scalar_format(place->scalar, place->expected);
    g_autofree char *margin =
        place->tolerance > 0 ? g_strdup_printf(" ± %.2Lg", place->tolerance) : g_strdup("");
    g_autofree char *extent = all->total > 1 ? cla_disagreement_describe(all) : NULL;

    cla_task_fail(task, CLA_STATUS_WRONG, "In argument %u, %s[%zu] is %s; %s %s%s%s%s.", argument,
                  cla_scalar_names[place->scalar], cla_disagreement_index(place), found, source,
                  right, margin, extent ? ". " : "", extent ? extent : "");
}

static void expect(ClaTask *task, const ClaDisagreement *place)
{
    if (cla_task_ok(task))
        cla_buffer_expect(task, place->offset, place->scalar, place->expected, place->tolerance);
}

static void check_expected(ClaTask *task, const ClaOperands *operands,
                           const ClaTestArgument *argument, GBytes *result)
{
    g_autoptr(GBytes) contents = cla_operands_make_contents(task, operands, argument);
    const guint8 *right = contents ? g_bytes_get_data(contents, NULL) : NULL;
    const guint8 *found = g_bytes_get_data(result, NULL);
    ClaDisagreement all = {argument->scalar, argument->lanes == 3,
                           .total = argument->length * argument->lanes};
    ClaDisagreement first = {0};

    for (gsize i = 0; right && i < all.total; i++) {
        gsize offset = cla_test_argument_offset(argument, i);
        long double value = cla_scalar_load(argument->scalar, found + offset);
        long double expected = cla_scalar_load(argument->scalar, right + offset);
        long double tolerance = cla_test_argument_tolerance(argument, expected);

        if (value == expected || (isnan(value) && isnan(expected)) ||
            fabsl(value - expected) <= tolerance)
            continue;
        cla_disagreement_add(&all, offset, value, expected, tolerance);
        if (all.count == 1)
            first = all;
    }
    if (operands->test->must_fail && all.count == 0) {
        cla_task_fail(task, CLA_STATUS_WRONG, "Argument %u matches, though it is meant not to.",
                      argument->index);
    } else if (!operands->test->must_fail && all.count > 0) {
        expect(task, &first);
        fail_at(task, argument->index, &first, &all, "it should be");
    }
}

static double choose_tolerance(const ClaTask *task, const ClaOperands *operands)
{
    return operands->test->tolerance > 0 ? operands->test->tolerance : task->job->tolerance;
}

static const ClaOutput *find_reference(const ClaJob *job, const ClaOutput *output)
{
    for (guint i = 0; i < job->reference->len; i++) {
        const ClaOutput *reference = job->reference->pdata[i];

        if (reference->printed == output->printed && reference->index == output->index)
            return reference;
    }
    return NULL;
}

static void check_reference(ClaTask *task, const ClaOperands *operands, const ClaOutput *reference,
                            GBytes *result)
{
    g_autoptr(GBytes) expected = cla_agreement_load(reference, task->job->output_folder);
    ClaLeeway leeway = {.tolerance = choose_tolerance(task, operands),
                        .any_order = reference->any_order,
                        .record_bytes = reference->record_bytes};
    ClaDisagreement worst = {0};

    if (!expected) {
        cla_task_fault(task, REFERENCE_GONE);
    } else if (!cla_agreement_check(reference, result, expected, &leeway, &worst)) {
        /* In any order, no place has a value of its own. */
        if (!reference->any_order)
            expect(task, &worst);
        fail_at(task, reference->index, &worst, &worst, "the other SDKs give");
    }
}

static void check_printed(ClaTask *task, const ClaOperands *operands, const ClaOutput *reference,
                          GBytes *text)
{
    g_autoptr(GBytes) expected = cla_agreement_load(reference, task->job->output_folder);

    if (!expected) {
        cla_task_fault(task, REFERENCE_GONE);
        return;
    }

    g_autofree char *right = cla_text_from_bytes(expected);
    g_autofree char *difference =
        cla_printed_compare(reference, text, expected, choose_tolerance(task, operands), NULL);
    if (!difference)
        return;
    /* Of several lines, the order is free. */
    if (strlen(right) <= MAX_PRINTED_LINE && strcspn(right, "\n") + 1 >= strlen(right))
        cla_trace_add(CLA_CALL_PRINTED, NULL, right, strlen(right), NULL, 0);
    cla_task_fail(task, CLA_STATUS_WRONG, "In what it prints, %s.", difference);
}

/* Puts @bytes into the job's folder, and returns their digest. */
static char *store(ClaTask *task, GBytes *bytes)
{
    g_autoptr(ClaOutput) name = cla_output_new();
    g_autoptr(GError) error = NULL;
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);

    cla_text_take(&name->digest, g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes));

    g_autofree char *path = cla_output_path(name, task->job->output_folder);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_set_contents_full(path, size ? data : "", (gssize) size,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
        cla_task_fault(task, error->message);
    return g_strdup(name->digest);
}

static void keep(ClaTask *task, const ClaOperands *operands, const ClaOperand *operand,
                 GBytes *result, gboolean captured)
{
    ClaOutput *output = cla_record_copy(operand->output);

    g_ptr_array_add(task->attempt->outputs, output);
    cla_text_take(&output->digest, store(task, result));
    if (!captured)
        return;

    const ClaTestArgument *seen =
        cla_kernel_test_find_argument(operands->test->seen, output->index);
    g_autoptr(GBytes) bytes =
        seen ? cla_operand_reset_padding(operand, cla_operands_make_contents(task, operands, seen))
             : g_bytes_ref(operand->initial);
    if (bytes)
        cla_text_take(&output->captured,
                      g_bytes_equal(bytes, result) ? g_strdup(output->digest) : store(task, bytes));
}

static void judge_printout(ClaTask *task, const ClaOperands *operands, gboolean keeping)
{
    GBytes *text = cla_printout_end(operands->printout);
    g_autoptr(ClaOutput) output = cla_record_copy(operands->printed);

    output->changed = text && g_bytes_get_size(text) > 0;

    const ClaOutput *reference = find_reference(task->job, output);
    if (text && reference)
        check_printed(task, operands, reference, text);
    if (text && keeping)
        cla_text_take(&output->digest, store(task, text));
    if (keeping)
        g_ptr_array_add(task->attempt->outputs, g_steal_pointer(&output));
}

void cla_judge_outputs(ClaTask *task, const ClaOperands *operands, const char *captured_on)
{
    const ClaJob *job = task->job;
    const ClaKernelTest *test = operands->test;
    gboolean unchecked = test->outputs->len == 0 && job->reference->len == 0;
    gboolean compared = *job->output_folder && job->reference->len == 0;
    gboolean captured = unchecked && captured_on && test->seen->len > 0 && !job->controls;

    g_ptr_array_set_size(task->attempt->outputs, 0);
    task->attempt->flags |= unchecked ? CLA_FLAG_UNCHECKED : 0;
    for (guint i = 0; i < operands->memories->len; i++) {
        const ClaOperand *operand = operands->memories->pdata[i];
        const ClaTestArgument *expected =
            cla_kernel_test_find_argument(test->outputs, operand->argument->index);
        const ClaOutput *reference = find_reference(job, operand->output);
        g_autoptr(GBytes) result = cla_operand_read(task, operand);

        if (!result)
            return;
        operand->output->changed = !g_bytes_equal(result, operand->initial);
        if (compared && (unchecked || job->saves_outputs))
            keep(task, operands, operand, result, captured);
        if (expected && !job->controls)
            check_expected(task, operands, expected, result);
        if (reference)
            check_reference(task, operands, reference, result);
    }
    if (operands->printout && cla_task_ok(task))
        judge_printout(task, operands, compared);
}
