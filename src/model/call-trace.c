#include "model/call-trace.h"

#include "base/text-pool.h"
#include "base/text.h"

#include <string.h>

static const char *const kind_names[] = {
    "build",       "build-log",  "reload",  "allocate", "write",       "poison",     "random",
    "kernel",      "argument",   "begin",   "end",      "again",       "launch",     "send",
    "fetch",       "map",        "finish",  "drop",     "release",     "read",       "expect",
    "capture",     "printed",    "pieces",  "link",     "build-spirv", "sub-buffer", "rectangle",
    "image",       "read-image", "sampler", "copy",     "exchange",    "ask-binary", "rewrite",
    "write-image", "ask-kernel", NULL};

static const ClaField cla_call_fields[] = {
    CLA_FIELD(ClaCall, kind, ENUM, kind_names),
    CLA_FIELD(ClaCall, numbers, INTEGERS, NULL),
    CLA_FIELD(ClaCall, text, LINE, NULL),
    CLA_FIELD(ClaCall, data, BYTES, NULL),
};
CLA_DEFINE_RECORD(ClaCall, cla_call);

/* The writer shared its memory with a driver, so nothing is taken on trust. */
static ClaCall *decode(GBytes *written, gsize *place)
{
    gsize left = g_bytes_get_size(written) - *place;
    ClaCallHeader header;

    if (left < sizeof header)
        return NULL;

    const char *start = (const char *) g_bytes_get_data(written, NULL) + *place;
    memcpy(&header, start, sizeof header);
    left -= sizeof header;
    if (header.kind >= CLA_CALL_KINDS || header.count > G_N_ELEMENTS(header.numbers) ||
        header.text_size > left || header.data_size > left - header.text_size)
        return NULL;

    g_autofree char *text = g_strndup(start + sizeof header, header.text_size);
    ClaCall *call = cla_call_new();

    call->kind = header.kind;
    g_array_append_vals(call->numbers, header.numbers, header.count);
    cla_text_take(&call->text, cla_text_flat(text));
    cla_record_take_bytes(&call->data, cla_text_pool_bytes(start + sizeof header + header.text_size,
                                                           header.data_size));
    *place += sizeof header + header.text_size + header.data_size;
    return call;
}

void cla_calls_decode(GBytes *written, GPtrArray *calls)
{
    gsize place = 0;

    for (ClaCall *call; (call = decode(written, &place));)
        g_ptr_array_add(calls, call);
    if (cla_calls_are_whole(calls))
        return;
    /* Half of a matrix's indices would be worse than none. */
    for (guint i = 0; i < calls->len; i++) {
        ClaCall *call = calls->pdata[i];

        if (call->kind == CLA_CALL_WRITE)
            cla_record_take_bytes(&call->data, g_bytes_new(NULL, 0));
    }
}

const ClaCall *cla_calls_find_last(const GPtrArray *calls, ClaCallKind kind)
{
    for (guint i = calls->len; i-- > 0;)
        if (((const ClaCall *) calls->pdata[i])->kind == kind)
            return calls->pdata[i];
    return NULL;
}

gboolean cla_calls_are_whole(const GPtrArray *calls)
{
    for (guint i = 0; i < calls->len; i++) {
        const ClaCall *call = calls->pdata[i];

        if (call->kind == CLA_CALL_WRITE && g_bytes_get_size(call->data) == 0)
            return FALSE;
    }
    return TRUE;
}

gint64 cla_call_number(const ClaCall *call, guint index)
{
    return index < call->numbers->len ? g_array_index(call->numbers, gint64, index) : 0;
}
