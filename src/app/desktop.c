#include "app/desktop.h"

#include "app/settings.h"
#include "app/widgets/widgets.h"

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
    if (cla_window_get_parts(window)->state->phase != CLA_PHASE_RUNNING) {
        store_size(window);
        return FALSE;
    }
    cla_widgets_confirm(window, _("Stop the Run and Quit?"),
                        _("What has been measured so far stays in the history."), _("_Quit"),
                        ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(quit));
    return TRUE;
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
static void notify(const ClaDocument *answers)
{
    g_autofree char *verdict = cla_document_summarise(answers, CLA_DEPTH_NOTICE, CLA_DEPTH_ANSWERS);
    Notice *notice = g_new(Notice, 1);

    notice->notification = g_notification_new(_("The Run Has Finished"));
    /* Some servers take the body as markup, and others do not. */
    g_notification_set_body(notice->notification, g_strdelimit(verdict, "<>&", ' '));
    notice->watch = g_bus_watch_name(G_BUS_TYPE_SESSION, "org.freedesktop.Notifications",
                                     G_BUS_NAME_WATCHER_FLAGS_AUTO_START, on_server, on_no_server,
                                     notice, NULL);
}

/* On the window, while a run keeps the machine awake. */
#define AWAKE_KEY "awake"

typedef struct {
    guint inhibitor; /* 0 if the desktop refused */
    gint64 since;
} Awake;

static void keep_awake(GtkWindow *window)
{
    Awake awake = {
        gtk_application_inhibit(gtk_window_get_application(window), window,
                                GTK_APPLICATION_INHIBIT_SUSPEND | GTK_APPLICATION_INHIBIT_LOGOUT,
                                _("A run is in progress")),
        g_get_monotonic_time()};

    g_object_set_data_full(G_OBJECT(window), AWAKE_KEY, g_memdup2(&awake, sizeof awake), g_free);
}

/* If the user may have gone away, it tells them of the results too. */
static void let_sleep(GtkWindow *window)
{
    const ClaRunState *state = cla_window_get_parts(window)->state;
    const ClaAnalysis *analysis = state->models[state->view].analysis;
    g_autofree Awake *awake = g_object_steal_data(G_OBJECT(window), AWAKE_KEY);

    if (awake->inhibitor)
        gtk_application_uninhibit(gtk_window_get_application(window), awake->inhibitor);
    if (!analysis || state->stopped || gtk_window_is_active(window))
        return;
    if ((g_get_monotonic_time() - awake->since) / G_USEC_PER_SEC >= LONG_SECONDS)
        notify(state->models[state->view].answers);
}

void cla_desktop_attach(ClaWindow *window)
{
    int width = 0;
    int height = 0;

    gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
    gtk_window_set_default_size(GTK_WINDOW(window), read_side("width", width),
                                read_side("height", height));
    cla_settings_bind_flag("maximized", window, "maximized");
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
    CLA_OBSERVE(cla_window_get_parts(window)->controller, "run-began", keep_awake, window);
    CLA_OBSERVE(cla_window_get_parts(window)->controller, "run-ended", let_sleep, window);
}
