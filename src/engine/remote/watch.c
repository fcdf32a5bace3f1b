#include "engine/remote/watch.h"

#include <string.h>

#define MAX_LINE 65536

typedef struct {
    ClaLineFunc take;
    gpointer data;
    gsize length;
    char text[MAX_LINE + 1];
} Lines;

GSource *cla_watch_start(GSource *source, GSourceFunc function, gpointer data)
{
    g_source_set_callback(source, function, data, NULL);
    g_source_attach(source, g_main_context_get_thread_default());
    return source;
}

static gboolean on_readable(GInputStream *pipe, gpointer data)
{
    Lines *lines = data;
    char *line = lines->text;
    gssize count =
        g_input_stream_read(pipe, line + lines->length, MAX_LINE - lines->length, NULL, NULL);
    char *stop = line + lines->length + MAX(count, 0);

    if (count <= 0 || (stop == line + MAX_LINE && !memchr(line, '\n', MAX_LINE)))
        *stop++ = '\n';
    for (char *end; (end = memchr(line, '\n', stop - line)); line = end + 1) {
        *end = '\0';
        lines->take(line, count <= 0, lines->data);
    }
    lines->length = stop - line;
    memmove(lines->text, line, lines->length);
    return count > 0;
}

GSource *cla_watch_lines(GInputStream *pipe, ClaLineFunc take, gpointer data)
{
    GSource *source = g_pollable_input_stream_create_source(G_POLLABLE_INPUT_STREAM(pipe), NULL);
    Lines *lines = g_new0(Lines, 1);

    lines->take = take;
    lines->data = data;
    g_source_set_callback(source, G_SOURCE_FUNC(on_readable), lines, g_free);
    g_source_attach(source, g_main_context_get_thread_default());
    return source;
}

void cla_watch_clear(GSource **source)
{
    if (*source)
        g_source_destroy(*source);
    g_clear_pointer(source, g_source_unref);
}
