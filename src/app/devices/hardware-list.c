#include "app/devices/hardware-list.h"

#include "app/background.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/discovery/pci.h"
#include "engine/sensors/sensor.h"

#include <glib/gi18n.h>

#define MAX_FACTS 6

static void add_fact(GtkFlowBox *facts, const char *name, const char *value)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_autofree char *spoken = g_strjoin(": ", name, value, NULL);

    gtk_box_append(GTK_BOX(box), cla_widgets_label(name, "dim-label"));
    gtk_box_append(GTK_BOX(box), cla_widgets_paragraph(value, "heading"));
    gtk_flow_box_append(facts, box);
    cla_widgets_name(gtk_widget_get_parent(box), spoken);
}

/* Asking for it can wake a card that is asleep, which takes a while. */
static void read_link(GTask *task, G_GNUC_UNUSED gpointer source, gpointer context,
                      G_GNUC_UNUSED GCancellable *cancellable)
{
    g_autofree char *address = cla_pci_find_address(context);
    g_autoptr(ClaReadings) readings = cla_readings_new();
    char *text = NULL;

    if (address && cla_sensor_read_link(&(ClaSensorState){.address = address}, readings) &&
        cla_pcie_rate(readings->link) > 0)
        text = g_strdup_printf(_("PCIe ×%.0f now, of ×%.0f at %g GT/s"), readings->link.width,
                               readings->card_link.width, readings->card_link.speed);
    g_task_return_pointer(task, text, g_free);
}

static void on_link_read(GObject *facts, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *text = g_task_propagate_pointer(G_TASK(result), NULL);

    if (text && gtk_widget_get_root(GTK_WIDGET(facts)))
        add_fact(GTK_FLOW_BOX(facts), _("Link"), text);
}

/* SDKs differ on these, so each is the most that one of @contexts gives. */
static GtkWidget *new_facts(const ClaSystem *system, const GPtrArray *contexts)
{
    const char *kinds[] = {[CLA_DEVICE_CPU] = "CPU",
                           [CLA_DEVICE_GPU] = "GPU",
                           [CLA_DEVICE_ACCELERATOR] = _("Accelerator"),
                           [CLA_DEVICE_SIMULATOR] = _("Simulator")};
    GtkFlowBox *facts = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                     "max-children-per-line", MAX_FACTS, "column-spacing", 18,
                                     "css-classes", (const char *[]){"card", "padded", NULL}, NULL);
    const ClaContext *first = contexts->pdata[0];
    const ClaRemote *remote = cla_system_remote(system, first->host);
    const ClaHost *host = remote ? remote->host : system->host;
    gint64 bytes = first->device_type == CLA_DEVICE_CPU ? host->memory_bytes : 0;
    double megahertz = 0;

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];
        double own =
            g_ascii_strtod(cla_context_property(context, "CL_DEVICE_MAX_CLOCK_FREQUENCY"), NULL);

        bytes = MAX(bytes, context->memory_bytes);
        megahertz = MAX(megahertz, own);
    }

    g_autofree char *kind = g_strjoin(" · ", kinds[first->device_type],
                                      *first->architecture ? first->architecture : NULL, NULL);
    g_autofree char *memory = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *units = g_strdup_printf("%" G_GINT64_FORMAT, first->hardware_units);
    g_autofree char *clock = g_strdup_printf("%.0f MHz", megahertz);

    cla_widgets_name(facts, first->hardware_name);
    add_fact(facts, _("Kind"), kind);
    add_fact(facts, _("Memory"), memory);
    add_fact(facts, _("Compute units"), units);
    if (megahertz > 1)
        add_fact(facts, _("Clock"), clock);
    if (cla_context_is_card(first) && !remote)
        cla_background_run(facts, read_link, cla_record_ref(first), cla_record_unref, on_link_read);
    return GTK_WIDGET(facts);
}

static GtkWidget *new_sdk_row(const ClaContext *context)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *on_units =
        cla_name_join_bits(cla_precision_names, context->matrix_precisions, ", ");

    g_string_printf(text, _("Driver %s"), context->driver);
    g_string_append_printf(text, " · %.10s · %sfp32%s", context->device_version,
                           context->fp16 ? "fp16, " : "", context->fp64 ? ", fp64" : "");
    if (*on_units) {
        g_string_append(text, " · ");
        g_string_append_printf(text, _("matrix units for %s"), on_units);
    }

    g_autofree char *line = cla_text_line(text->str);
    return cla_widgets_row(context->label, line);
}

static void add_hardware(GtkBox *list, const ClaSystem *system, const GPtrArray *contexts)
{
    const char *name = ((const ClaContext *) contexts->pdata[0])->hardware_name;
    GtkWidget *sdks = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "css-classes", (const char *[]){"boxed-list", NULL}, NULL);

    gtk_widget_set_margin_bottom(sdks, 12);
    cla_widgets_name(sdks, _("SDKs"));
    for (guint i = 0; i < contexts->len; i++)
        gtk_list_box_append(GTK_LIST_BOX(sdks), new_sdk_row(contexts->pdata[i]));
    gtk_box_append(list, cla_widgets_paragraph(name, "title-2"));
    gtk_box_append(list, new_facts(system, contexts));
    gtk_box_append(list, sdks);
}

void cla_hardware_list_show(GtkBox *list, const ClaSystem *system)
{
    g_return_if_fail(GTK_IS_BOX(list));

    g_autoptr(GPtrArray) same = g_ptr_array_new();

    cla_widgets_empty(list);
    for (guint i = 0; i < system->contexts->len; i++) {
        ClaContext *context = system->contexts->pdata[i];

        g_ptr_array_add(same, context);
        if (i + 1 < system->contexts->len &&
            g_str_equal(((ClaContext *) system->contexts->pdata[i + 1])->hardware,
                        context->hardware))
            continue;
        add_hardware(list, system, same);
        g_ptr_array_set_size(same, 0);
    }
}
