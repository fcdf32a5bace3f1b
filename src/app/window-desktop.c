#include "app/settings.h"
#include "app/widgets/widgets.h"
#include "app/window-private.h"
#include "present/text/verdict.h"

#include <glib/gi18n.h>

/* After this long, the user may have turned to something else. */
#define LONG_SECONDS 10
#define MAX_SIDE 16384

static int read_side(const char *key, int usual)
{
    g_autofree char *text = cla_settings_get(key);
    gint64 side = usual;

    g_ascii_string_to_signed(text, 10, 1, MAX_SIDE, &side, NULL);
    return (int) side;
}

static void store_side(const char *key, int side)
{
    g_autofree char *text = g_strdup_printf("%d", side);

    if (side != read_side(key, 0))
        cla_settings_set(key, text);
}

static void store_size(GtkWindow *window)
{
    int width = 0;
    int height = 0;

    gtk_window_get_default_size(window, &width, &height);
    store_side("width", width);
    store_side("height", height);
}

static gboolean destroy(gpointer window)
{
    store_size(window);
    gtk_window_destroy(window);
    return G_SOURCE_REMOVE;
}

/* The dialog that asked must be gone first, since it points to its parent to the last. */
static void quit(GtkWindow *window)
{
    g_idle_add_full(G_PRIORITY_LOW, destroy, g_object_ref(window), g_object_unref);
}

static gboolean on_close_request(GtkWindow *window)
{
    if (CLA_WINDOW(window)->phase != CLA_PHASE_RUNNING) {
        store_size(window);
        return FALSE;
    }
    cla_widgets_confirm(window, _("Stop the Run and Quit?"),
                        _("What has been measured so far stays in the history."), _("_Quit"),
                        ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(quit));
    return TRUE;
}

void cla_window_join_desktop(ClaWindow *self)
{
    int width = 0;
    int height = 0;

    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    gtk_window_set_default_size(GTK_WINDOW(self), read_side("width", width),
                                read_side("height", height));
    cla_settings_bind_flag("maximized", self, "maximized");
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}

void cla_window_keep_awake(ClaWindow *self)
{
    GtkWindow *window = GTK_WINDOW(self);

    self->awake_since = g_get_monotonic_time();
    self->inhibitor =
        gtk_application_inhibit(gtk_window_get_application(window), window,
                                GTK_APPLICATION_INHIBIT_SUSPEND | GTK_APPLICATION_INHIBIT_LOGOUT,
                                _("A run is in progress"));
}

typedef struct {
    GNotification *notification;
    guint watch;
} Notice;

static void on_no_server(G_GNUC_UNUSED GDBusConnection *bus, G_GNUC_UNUSED const char *name,
                         gpointer data)
{
    Notice *notice = data;

    g_bus_unwatch_name(notice->watch);
    g_object_unref(notice->notification);
    g_free(notice);
}

static void on_server(GDBusConnection *bus, const char *name, G_GNUC_UNUSED const char *owner,
                      gpointer notice)
{
    g_application_send_notification(g_application_get_default(), "run",
                                    ((Notice *) notice)->notification);
    on_no_server(bus, name, notice);
}

/* GLib prints a warning if no server takes it. */
static void notify(const ClaAnalysis *analysis)
{
    g_autofree char *verdict = cla_verdict(analysis);
    Notice *notice = g_new(Notice, 1);

    notice->notification = g_notification_new(_("The Run Has Finished"));
    /* Some servers take the body as markup, and others do not. */
    g_notification_set_body(notice->notification, g_strdelimit(verdict, "<>&", ' '));
    notice->watch = g_bus_watch_name(G_BUS_TYPE_SESSION, "org.freedesktop.Notifications",
                                     G_BUS_NAME_WATCHER_FLAGS_AUTO_START, on_server, on_no_server,
                                     notice, NULL);
}

void cla_window_let_sleep(ClaWindow *self, const ClaAnalysis *analysis)
{
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(self));

    if (self->inhibitor)
        gtk_application_uninhibit(application, self->inhibitor);
    self->inhibitor = 0;
    if (analysis && !gtk_window_is_active(GTK_WINDOW(self)) &&
        (g_get_monotonic_time() - self->awake_since) / G_USEC_PER_SEC >= LONG_SECONDS)
        notify(analysis);
}
