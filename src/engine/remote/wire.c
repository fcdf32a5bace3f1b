#include "engine/remote/wire.h"

#include "engine/remote/messages.h"
#include "engine/remote/watch.h"

#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <string.h>

#define FRAME_TEXT_BYTES 960
#define PART_BYTES (256 << 10)

/* A message, or a file, which is made into messages only as they can be written. */
typedef struct {
    guint task;
    char *line;
    ClaFilePart *part; /* the last that was sent */
    GBytes *data;
} Item;

struct ClaWire {
    GOutputStream *out;
    ClaFrameFunc take;
    gpointer data;
    GSource *reading;
    GSource *writing; /* NULL while there is nothing to write */
    GQueue items;
    GString *unsent;
    gsize sent;
};

static void free_item(gpointer data)
{
    Item *item = data;

    g_free(item->line);
    g_clear_pointer(&item->part, cla_record_unref);
    g_clear_pointer(&item->data, g_bytes_unref);
    g_free(item);
}

static void take_line(const char *line, gboolean last, gpointer data)
{
    const ClaWire *wire = data;
    char *end = NULL;

    if (last)
        wire->take(NULL, wire->data);
    if (last || !g_str_has_prefix(line, CLA_WIRE_MARK) ||
        !g_ascii_isdigit(line[strlen(CLA_WIRE_MARK)]))
        return;

    guint64 task = g_ascii_strtoull(line + strlen(CLA_WIRE_MARK), &end, 10);
    if (*end)
        wire->take(&(ClaFrame){MIN(task, G_MAXUINT), *end, end + 1}, wire->data);
}

ClaWire *cla_wire_new(GInputStream *in, GOutputStream *out, ClaFrameFunc take, gpointer data)
{
    ClaWire *wire = g_new(ClaWire, 1);

    g_unix_set_fd_nonblocking(g_unix_output_stream_get_fd(G_UNIX_OUTPUT_STREAM(out)), TRUE, NULL);
    *wire = (ClaWire){g_object_ref(out), take, data, cla_watch_lines(in, take_line, wire),
                      .unsent = g_string_new(NULL)};
    return wire;
}

void cla_wire_hang_up(ClaWire *wire)
{
    cla_watch_clear(&wire->writing);
    g_output_stream_close(wire->out, NULL, NULL);
}

void cla_wire_free(ClaWire *wire)
{
    cla_wire_hang_up(wire);
    cla_watch_clear(&wire->reading);
    g_object_unref(wire->out);
    g_queue_clear_full(&wire->items, free_item);
    g_string_free(wire->unsent, TRUE);
    g_free(wire);
}

/* Makes @item's line that of its file's next part, and returns whether more follow. */
static gboolean take_part(Item *item)
{
    ClaFilePart *part = item->part;

    part->offset += (gint64) g_bytes_get_size(part->data);

    gsize left = g_bytes_get_size(item->data) - part->offset;
    cla_record_take_bytes(&part->data,
                          g_bytes_new_from_bytes(item->data, part->offset, MIN(left, PART_BYTES)));
    g_free(item->line);
    item->line = cla_record_to_line("file", part);
    return left > PART_BYTES;
}

static void frame_next_message(ClaWire *wire)
{
    Item *item = g_queue_peek_head(&wire->items);
    gboolean goes_on = item->part && take_part(item);
    const char *line = item->line;

    for (gsize left = strlen(line) - 1; left > 0;) {
        gsize length = MIN(left, FRAME_TEXT_BYTES);

        left -= length;
        g_string_append_printf(wire->unsent, CLA_WIRE_MARK "%u%c", item->task,
                               left > 0 ? CLA_FRAME_PART : CLA_FRAME_LAST_PART);
        g_string_append_c(g_string_append_len(wire->unsent, line, (gssize) length), '\n');
        line += length;
    }
    if (!goes_on)
        free_item(g_queue_pop_head(&wire->items));
}

static gboolean on_writable(GOutputStream *out, gpointer data)
{
    ClaWire *wire = data;

    if (wire->unsent->len == 0)
        frame_next_message(wire);

    gssize count = g_output_stream_write(out, wire->unsent->str + wire->sent,
                                         wire->unsent->len - wire->sent, NULL, NULL);
    wire->sent += MAX(count, 0);
    if (wire->sent == wire->unsent->len)
        g_string_truncate(wire->unsent, wire->sent = 0);
    if (count < 0)
        cla_wire_hang_up(wire);
    else if (wire->unsent->len == 0 && wire->items.length == 0)
        cla_watch_clear(&wire->writing);
    return G_SOURCE_CONTINUE;
}

static void start_writing(ClaWire *wire)
{
    if (!wire->writing && !g_output_stream_is_closed(wire->out))
        wire->writing = cla_watch_start(
            g_pollable_output_stream_create_source(G_POLLABLE_OUTPUT_STREAM(wire->out), NULL),
            G_SOURCE_FUNC(on_writable), wire);
}

void cla_wire_send(ClaWire *wire, guint task, const char *type, gconstpointer record)
{
    Item item = {task, .line = cla_record_to_line(type, record)};

    g_queue_push_tail(&wire->items, g_memdup2(&item, sizeof item));
    start_writing(wire);
}

void cla_wire_send_file(ClaWire *wire, const char *path, GBytes *data)
{
    Item item = {CLA_WIRE_ALL_TASKS, .part = cla_file_part_new(), .data = g_bytes_ref(data)};

    cla_record_take_bytes(&item.part->path, g_bytes_new(path, strlen(path)));
    g_queue_push_tail(&wire->items, g_memdup2(&item, sizeof item));
    start_writing(wire);
}

void cla_wire_send_bundle(ClaWire *wire, GBytes *bundle)
{
    gsize size = g_bytes_get_size(bundle);

    g_string_append_printf(wire->unsent, "%" G_GSIZE_FORMAT "\n", size);
    g_string_append_len(wire->unsent, g_bytes_get_data(bundle, NULL), (gssize) size);
    start_writing(wire);
}

gboolean cla_wire_is_busy(const ClaWire *wire)
{
    return wire->writing != NULL;
}
