#include "export/json.h"

#include "base/json.h"
#include "export/sheet.h"

static void add_findings(JsonArray *array, const ClaDocument *document)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);

    for (guint i = 0; i < findings->len; i++) {
        const ClaFinding *finding = findings->pdata[i];
        JsonObject *object = cla_json_add_element(array);

        json_object_set_string_member(object, "severity", cla_severity_names[finding->severity]);
        json_object_set_string_member(object, "context", finding->context);
        json_object_set_string_member(object, "text", finding->text);
        json_object_set_string_member(object, "cure", finding->cure ? finding->cure : "");
        if (document->analysis)
            json_object_set_string_member(object, "run", document->analysis->run->id);
    }
}

char *cla_json_format_documents(const GPtrArray *documents)
{
    g_autoptr(JsonObject) object = json_object_new();
    JsonArray *findings = cla_json_add_array(object, "findings");
    JsonArray *rows = cla_json_add_array(object, "rows");

    for (guint i = 0; i < documents->len; i++) {
        const ClaDocument *document = documents->pdata[i];
        const ClaRunKind *kind = cla_plan_kind(document->analysis->run->plan);

        add_findings(findings, document);
        cla_sheet_add_json(kind->fill_sheet, document->analysis, rows);
        if (kind->extend_json && documents->len == 1)
            kind->extend_json(object, document->analysis);
    }
    return cla_json_print(object, TRUE);
}

char *cla_json_format_doctor(const ClaDocument *document, const GPtrArray *verdicts)
{
    g_autoptr(JsonObject) object = json_object_new();
    JsonArray *findings = json_array_new();
    JsonArray *programs = json_array_new();

    json_object_set_array_member(object, "findings", findings);
    json_object_set_array_member(object, "programs", programs);
    add_findings(findings, document);
    for (guint i = 0; i < verdicts->len; i++)
        json_array_add_object_element(programs, cla_record_to_json(verdicts->pdata[i]));
    return cla_json_print(object, TRUE);
}
