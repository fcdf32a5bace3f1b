#include "export/json.h"

#include "base/json.h"
#include "export/sheet.h"

static void add_findings(JsonArray *array, const ClaDocument *document)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);

    for (guint i = 0; i < findings->len; i++) {
        const ClaFinding *finding = findings->pdata[i];
        JsonObject *object = json_object_new();

        json_object_set_string_member(object, "severity", cla_severity_names[finding->severity]);
        json_object_set_string_member(object, "context", finding->context);
        json_object_set_string_member(object, "text", finding->text);
        json_object_set_string_member(object, "cure", finding->cure ? finding->cure : "");
        json_object_set_string_member(object, "run", document->analysis->run->id);
        json_array_add_object_element(array, object);
    }
}

char *cla_json_format_documents(const GPtrArray *documents)
{
    g_autoptr(JsonObject) object = json_object_new();
    JsonArray *findings = json_array_new();
    JsonArray *rows = json_array_new();

    json_object_set_array_member(object, "findings", findings);
    json_object_set_array_member(object, "rows", rows);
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
