#include "engine/doctor/lost-library.h"

#include "base/sysfs.h"
#include "base/text.h"
#include "engine/doctor/cure.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_FOLDERS 4

/* Where a maker's installer keeps libraries, below the folder that it was given. */
#define WITHIN                                                                                     \
    "{,lib/,lib64/,lib/x64/,lib/intel64/,lib/intel64/gcc4.8/,linux/lib/x64/,"                      \
    "linux/compiler/lib/intel64_lin/}"

/* The name that the dynamic linker did not find, or NULL. */
static char *find_missing(const char *complaint)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("([^\\s:]+): cannot open shared object file", complaint, 0, 0);

    return g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}

/* The folder above @library that has oneAPI's script, or NULL. */
static char *find_oneapi(const char *library)
{
    g_autofree char *folder = g_path_get_dirname(library);

    for (; strlen(folder) > 1; cla_text_take(&folder, g_path_get_dirname(folder))) {
        g_autofree char *script = g_build_filename(folder, "setvars.sh", NULL);

        if (g_file_test(script, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static char *find_folder(const ClaSdk *sdk, const char *name)
{
    g_autofree char *beside = g_path_get_dirname(sdk->library);
    g_autofree char *above = g_path_get_dirname(beside);
    g_autofree char *oneapi = find_oneapi(sdk->library);
    const gboolean placed = g_path_is_absolute(sdk->library);
    const char *const places[][2] = {
        {placed ? beside : NULL, ""},
        {placed ? above : NULL, ""},
        {oneapi, "*/{latest,*}/"},
        {g_getenv("ONEAPI_ROOT"), "*/{latest,*}/"},
        {"/opt", "intel/oneapi/*/{latest,*}/"},
        {g_get_home_dir(), "intel/oneapi/*/{latest,*}/"},
        {"/opt", "{rocm,rocm-*}/{,opencl/}"},
        {g_getenv("CONDA_PREFIX"), ""},
    };

    for (guint i = 0; i < G_N_ELEMENTS(places) && !strchr(name, '/'); i++) {
        g_autofree char *pattern = g_strconcat(places[i][1], WITHIN, name, NULL);
        g_auto(GStrv) found = places[i][0] ? cla_sysfs_find(places[i][0], pattern) : NULL;

        if (found && *found)
            return g_path_get_dirname(*found);
    }
    return NULL;
}

/* The folders with which @sdk loads, joined by colons, or NULL. *@sight is what it then shows. */
static char *search(const ClaCheckup *checkup, const ClaSdk *sdk, const char *first,
                    ClaSight **sight)
{
    g_autofree char *missing = g_strdup(first);
    g_autofree char *folders = NULL;

    for (int i = 0; i < MOST_FOLDERS && missing; i++) {
        g_autofree char *folder = find_folder(sdk, missing);

        if (!folder)
            return NULL;
        cla_text_take(&folders, g_strjoin(":", folder, folders, NULL));

        g_autofree char *path = g_strjoin(":", folders, g_getenv("LD_LIBRARY_PATH"), NULL);
        g_autofree char *setting = g_strconcat("LD_LIBRARY_PATH=", path, NULL);
        g_clear_pointer(sight, cla_sight_free);
        *sight = cla_sight_take(&checkup->viewpoint, (ClaExperiment){(char *[]){setting, NULL},
                                                                     .library = sdk->library});
        if ((*sight)->outcome->status == CLA_STATUS_OK)
            return g_steal_pointer(&folders);
        cla_text_take(&missing, find_missing((*sight)->outcome->detail));
    }
    return NULL;
}

static void report_found(ClaCheckup *checkup, const ClaSdk *sdk, const char *missing,
                         const char *folders, const ClaSight *sight)
{
    g_autofree char *first = g_strndup(folders, strcspn(folders, ":"));
    g_autofree char *oneapi = find_oneapi(first);
    g_autofree char *quoted = cla_text_quote(folders);
    g_autoptr(GString) text = g_string_new(NULL);

    cla_text_add_sentence(
        text, _("“%s” does not load, since %s is installed but not on the library path."), sdk->id,
        missing);
    if (oneapi)
        cla_text_add_sentence(text, _("Intel’s SDK expects %s/setvars.sh to have been read."),
                              oneapi);
    cla_checkup_report(
        checkup, cla_checkup_weigh(checkup, sight->contexts, CLA_SEVERITY_WARNING), sdk->id,
        g_strdup_printf("export LD_LIBRARY_PATH=%s${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}", quoted),
        "%s", text->str);
}

void cla_lost_library_explain(ClaCheckup *checkup, const ClaSdk *sdk, const char *complaint)
{
    g_autofree char *missing = find_missing(complaint);
    g_autoptr(ClaSight) sight = NULL;
    g_autofree char *folders = search(checkup, sdk, missing, &sight);
    ClaSeverity severity = cla_checkup_weigh(checkup, NULL, CLA_SEVERITY_WARNING);
    const char *file = *sdk->icd_file ? sdk->icd_file : NULL;

    if (folders)
        report_found(checkup, sdk, missing, folders, sight);
    else if (file && g_strcmp0(missing, sdk->library) == 0)
        cla_checkup_report(checkup, severity, sdk->id, cla_cure_set_aside(file),
                           _("%s names %s, which is not there. Install that SDK again, or set the "
                             "file aside."),
                           file, missing);
    else if (missing)
        cla_checkup_report(checkup, severity, sdk->id, NULL,
                           _("“%s” does not load, since %s is not installed."), sdk->id, missing);
    else
        cla_checkup_report(checkup, severity, sdk->id, file ? cla_cure_set_aside(file) : NULL,
                           "%s: %s", sdk->library, cla_text_translate(complaint));
}
