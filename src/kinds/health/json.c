#include "kinds/health/json.h"

#include "analysis/health.h"
#include "model/remote.h"

#include <math.h>

static void set_number(JsonObject *object, const char *name, double value)
{
    if (value > 0 && isfinite(value))
        json_object_set_double_member(object, name, value);
    else
        json_object_set_null_member(object, name);
}

static JsonObject *describe_check(const ClaHealthCheck *check)
{
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "name", check->name);
    set_number(object, "measured", check->row->value);
    set_number(object, "expected", check->expected);
    json_object_set_string_member(object, "unit", check->row->benchmark->unit);
    set_number(object, "share", check->share);
    json_object_set_string_member(object, "verdict", cla_health_verdict_names[check->verdict]);
    json_object_set_string_member(object, "basis", check->basis);
    json_object_set_string_member(object, "cause", check->cause);
    json_object_set_string_member(object, "doubt", check->doubt);
    json_object_set_string_member(object, "note", check->note);
    return object;
}

static JsonObject *describe_context(const ClaSystem *system, const ClaHealth *health)
{
    g_autoptr(ClaContext) context = cla_remote_own_context(health->context);
    JsonObject *object = json_object_new();
    JsonArray *checks = json_array_new();

    for (guint i = 0; i < health->checks->len; i++)
        json_array_add_object_element(
            checks, describe_check(&g_array_index(health->checks, ClaHealthCheck, i)));
    json_object_set_string_member(object, "id", context->id);
    json_object_set_string_member(object, "hardware", context->hardware);
    json_object_set_string_member(object, "host", cla_remote_host_name(system, context->host));
    json_object_set_string_member(object, "verdict", cla_health_verdict_names[health->verdict]);
    json_object_set_array_member(object, "checks", checks);
    json_object_set_boolean_member(object, "faulty", health->faulty);
    json_object_set_object_member(object, "counters", cla_record_to_json(health->counters));
    return object;
}

void cla_health_json_add(JsonObject *object, const ClaAnalysis *analysis)
{
    const GPtrArray *all = analysis->all_health;
    JsonArray *contexts = json_array_new();

    for (guint i = 0; i < all->len; i++)
        json_array_add_object_element(contexts,
                                      describe_context(analysis->run->system, all->pdata[i]));
    json_object_set_string_member(object, "ending", cla_ending_names[analysis->run->ending]);
    json_object_set_array_member(object, "contexts", contexts);
}
