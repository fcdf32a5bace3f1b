#include "kinds/health/json.h"

#include "analysis/health.h"
#include "base/json.h"
#include "model/remote.h"

static void fill_check(JsonObject *object, const ClaHealthCheck *check)
{
    json_object_set_string_member(object, "name", check->name);
    cla_json_set_figure(object, "measured", check->row->value);
    cla_json_set_figure(object, "expected", check->expected);
    json_object_set_string_member(object, "unit", check->row->benchmark->unit);
    cla_json_set_figure(object, "share", check->share);
    json_object_set_string_member(object, "verdict", cla_health_verdict_names[check->verdict]);
    json_object_set_string_member(object, "basis", check->basis);
    json_object_set_string_member(object, "cause", check->cause);
    json_object_set_string_member(object, "doubt", check->doubt);
    json_object_set_string_member(object, "note", check->note);
}

static void fill_context(JsonObject *object, const ClaSystem *system, const ClaHealth *health)
{
    g_autoptr(ClaContext) context = cla_remote_own_context(health->context);

    json_object_set_string_member(object, "id", context->id);
    json_object_set_string_member(object, "hardware", context->hardware);
    json_object_set_string_member(object, "host", cla_remote_host_name(system, context->host));
    json_object_set_string_member(object, "verdict", cla_health_verdict_names[health->verdict]);

    JsonArray *checks = cla_json_add_array(object, "checks");
    for (guint i = 0; i < health->checks->len; i++)
        fill_check(cla_json_add_element(checks), &g_array_index(health->checks, ClaHealthCheck, i));
    json_object_set_boolean_member(object, "faulty", health->faulty);
    json_object_set_object_member(object, "counters", cla_record_to_json(health->counters));
}

void cla_health_json_add(JsonObject *object, const ClaAnalysis *analysis)
{
    const GPtrArray *all = analysis->all_health;
    JsonArray *contexts = cla_json_add_array(object, "contexts");

    for (guint i = 0; i < all->len; i++)
        fill_context(cla_json_add_element(contexts), analysis->run->system, all->pdata[i]);
    json_object_set_string_member(object, "ending", cla_ending_names[analysis->run->ending]);
}
