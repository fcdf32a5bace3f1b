#include "cli/print/compare-json.h"

#include "analysis/comparison.h"
#include "analysis/metric.h"
#include "analysis/outlier-hosts.h"
#include "base/json.h"
#include "model/remote.h"

#include <math.h>

static void set_ratio(JsonObject *object, ClaChangeKind kind, ClaRatio ratio)
{
    json_object_set_string_member(object, "change", cla_change_names[kind]);
    cla_json_set_figure(object, "ratio", ratio.value);
    cla_json_set_figure(object, "low", ratio.low);
    cla_json_set_figure(object, "high", ratio.high);
}

static JsonObject *describe_run(const ClaRun *run)
{
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "id", run->id);
    json_object_set_string_member(object, "name", run->name);
    json_object_set_string_member(object, "time", run->time);
    json_object_set_string_member(object, "host", run->system->host->name);
    json_object_set_string_member(object, "ending", cla_ending_names[run->ending]);
    return object;
}

static JsonObject *read_metrics(const ClaRow *row)
{
    JsonObject *object = json_object_new();

    for (const ClaMetric *metric = cla_metrics; metric->name; metric++)
        if (isfinite(metric->read(row)))
            json_object_set_double_member(object, metric->name, metric->read(row));
    return object;
}

static void describe_metrics(JsonArray *array)
{
    for (const ClaMetric *metric = cla_metrics; metric->name; metric++) {
        JsonObject *object = cla_json_add_element(array);

        json_object_set_string_member(object, "name", metric->name);
        json_object_set_string_member(object, "unit", metric->unit);
        json_object_set_string_member(object, "better", cla_better_names[metric->better]);
    }
}

static JsonObject *describe_row(const ClaRow *row)
{
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "status", cla_status_names[row->status]);
    cla_json_set_figure(object, "value", row->value);
    json_object_set_int_member(object, "rounds", row->rounds);
    json_object_set_string_member(object, "driver", row->context ? row->context->driver : "");
    json_object_set_string_member(object, "detail", row->detail);
    json_object_set_object_member(object, "metrics", read_metrics(row));
    return object;
}

static void fill_change(JsonObject *object, const ClaChange *change, gboolean regression)
{
    const ClaRow *row = cla_change_row(change);
    const ClaJob *job = row->attempt->job;

    json_object_set_string_member(object, "context", row->attempt->context);
    json_object_set_string_member(object, "benchmark", job->benchmark);
    json_object_set_string_member(object, "case", job->case_name);
    json_object_set_string_member(object, "shape", job->shape);
    json_object_set_string_member(object, "precision", cla_precision_names[job->precision]);
    json_object_set_int_member(object, "size", row->attempt->size);
    json_object_set_string_member(object, "unit", row->benchmark ? row->benchmark->unit : "");
    json_object_set_object_member(object, "before",
                                  change->before ? describe_row(change->before) : NULL);
    json_object_set_object_member(object, "after",
                                  change->after ? describe_row(change->after) : NULL);
    set_ratio(object, change->kind, change->ratio);
    json_object_set_boolean_member(object, "regression", regression);
}

static void fill_comparison(JsonObject *object, const ClaComparison *comparison, double percent)
{
    JsonObject *counts = json_object_new();

    json_object_set_object_member(object, "run", describe_run(comparison->run));
    json_object_set_object_member(object, "counts", counts);
    for (guint kind = 0; kind < CLA_CHANGE_KINDS; kind++)
        json_object_set_int_member(counts, cla_change_names[kind], comparison->counts[kind]);

    JsonArray *differences = cla_json_add_array(object, "differences");
    JsonArray *overall = cla_json_add_array(object, "overall");
    JsonArray *machines = cla_json_add_array(object, "machine_drift");
    JsonArray *rows = cla_json_add_array(object, "rows");

    for (guint i = 0; i < comparison->overalls->len; i++) {
        const ClaOverall *context = &g_array_index(comparison->overalls, ClaOverall, i);
        JsonObject *element = cla_json_add_element(overall);

        json_object_set_string_member(element, "context", context->context->id);
        json_object_set_int_member(element, "figures", context->figures);
        set_ratio(element, context->kind, context->ratio);
    }
    for (guint i = 0; i < comparison->machines->len; i++) {
        const ClaMachineChange *machine = &g_array_index(comparison->machines, ClaMachineChange, i);
        JsonObject *element = cla_json_add_element(machines);

        json_object_set_string_member(element, "context", machine->context->id);
        json_object_set_double_member(element, "ratio", machine->ratio);
        json_object_set_int_member(element, "explained", machine->explained);
    }
    for (guint i = 0; i < comparison->differences->len; i++) {
        const ClaDifference *difference = &g_array_index(comparison->differences, ClaDifference, i);
        JsonObject *element = cla_json_add_element(differences);

        json_object_set_string_member(element, "context",
                                      difference->context ? difference->context->id : "");
        json_object_set_string_member(element, "what", difference->what);
        json_object_set_string_member(element, "before", difference->before);
        json_object_set_string_member(element, "after", difference->after);
    }
    for (guint i = 0; i < comparison->changes->len; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);

        fill_change(cla_json_add_element(rows), change,
                    cla_comparison_is_regression(comparison, change, percent));
    }
}

static void fill_score(JsonObject *object, const ClaHostScore *score)
{
    json_object_set_string_member(object, "host", score->host);
    json_object_set_string_member(object, "context",
                                  cla_remote_own_name(score->context->host, score->context->id));
    cla_json_set_figure(object, "ratio", score->ratio);
    json_object_set_int_member(object, "figures", score->figures);
    json_object_set_int_member(object, "slower", score->slower);
    json_object_set_int_member(object, "faster", score->faster);
    json_object_set_int_member(object, "failures", score->failures);
    json_object_set_int_member(object, "shared_failures", score->shared_failures);
    json_object_set_int_member(object, "gaps", score->gaps);
    json_object_set_boolean_member(object, "other_driver", score->other_driver);
    json_object_set_boolean_member(object, "missing", score->missing);
    json_object_set_boolean_member(object, "odd", score->odd);
}

char *cla_compare_json(const ClaAnalysis *analysis, double percent)
{
    g_autoptr(JsonObject) object = json_object_new();

    json_object_set_object_member(object, "baseline", describe_run(analysis->runs->pdata[0]));

    JsonArray *comparisons = cla_json_add_array(object, "comparisons");
    JsonArray *hosts = cla_json_add_array(object, "hosts");

    for (guint i = 0; i < analysis->comparisons->len; i++)
        fill_comparison(cla_json_add_element(comparisons), analysis->comparisons->pdata[i],
                        percent);
    for (guint i = 0; i < analysis->host_scores->len; i++)
        fill_score(cla_json_add_element(hosts),
                   &g_array_index(analysis->host_scores, ClaHostScore, i));

    describe_metrics(cla_json_add_array(object, "metrics"));
    return cla_json_print(object, TRUE);
}
