#include "cli/condition-text.h"

#include "cli/results-text.h"
#include "cli/terminal.h"
#include "present/text/caption.h"
#include "present/text/health-text.h"
#include "present/text/stress-text.h"
#include "present/text/verdict.h"

/* Takes @text. */
static char *conclude(GString *text, const ClaAnalysis *analysis)
{
    g_autofree char *verdict = cla_verdict_of_results(analysis);

    cla_results_text_add_reasons(text, analysis->rows);
    g_string_append_c(text, '\n');
    cla_terminal_add_paragraph(text, 0, "%s", verdict);
    return g_string_free(text, FALSE);
}

char *cla_condition_text_format_health(const ClaAnalysis *analysis)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < analysis->health->len; i++) {
        const ClaHealth *health = analysis->health->pdata[i];
        g_autofree char *name = cla_caption_device(analysis->run->system, health->context);
        g_autofree char *counters = cla_health_describe_counters(health);

        g_string_append(text, i > 0 ? "\n" : "");
        cla_terminal_add_paragraph(text, 0, "%s: %s", name,
                                   cla_health_verdict_label(health->verdict));
        for (guint j = 0; j < health->checks->len; j++) {
            g_autofree char *sentences =
                cla_health_check_describe(&g_array_index(health->checks, ClaHealthCheck, j));

            cla_terminal_add_paragraph(text, 2, "%s", sentences);
        }
        cla_terminal_add_paragraph(text, 2, "%s", counters);
    }
    return conclude(text, analysis);
}

char *cla_condition_text_format_stress(const ClaAnalysis *analysis)
{
    GString *text = g_string_new(NULL);
    const ClaContext *last = NULL;

    for (guint i = 0; i < analysis->stress_results->len; i++) {
        const ClaStressResult *result = analysis->stress_results->pdata[i];
        g_autofree char *name = cla_caption_device(analysis->run->system, result->context);
        g_autofree char *sentences = cla_stress_result_describe(result);

        if (result->context != last) {
            g_string_append(text, last ? "\n" : "");
            cla_terminal_add_paragraph(text, 0, "%s", name);
        }
        cla_terminal_add_paragraph(text, 2, "%s: %s", result->benchmark->name, sentences);
        last = result->context;
    }
    return conclude(text, analysis);
}
