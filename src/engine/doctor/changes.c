#include "engine/doctor/changes.h"

#include "base/text.h"
#include "engine/discovery/library-path.h"
#include "engine/storage/history.h"
#include "engine/storage/run-reader.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>

#define MOST_RUNS 20

typedef struct {
    const ClaCheckup *checkup;
    const ClaRun *run;
    GString *text;
} Account;

static gboolean is_newer(const char *path, const ClaRun *run)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(run->time, NULL);
    struct stat status;

    /* A package's files keep the time at which they were built, but for this one. */
    return time && path && stat(path, &status) == 0 && status.st_ctime > g_date_time_to_unix(time);
}

static void compare_hosts(const Account *account)
{
    const ClaHost *then = account->run->system->host;
    const ClaHost *now = account->checkup->viewpoint.system->host;
    struct utsname kernel;

    if (!g_str_equal(then->os, now->os))
        cla_text_add_sentence(account->text, _("The system was %s, and is %s."), then->os, now->os);
    if (uname(&kernel) != 0)
        return;

    g_autofree char *modules = g_build_filename("/lib/modules", kernel.release, "kernel", NULL);
    if (is_newer(modules, account->run))
        cla_text_add_sentence(account->text, _("Linux %s was installed."), kernel.release);
}

/* Only what the user has set counts, and not what Clarena adds. */
static void compare_variables(const Account *account, const ClaSdk *then, const ClaSdk *now)
{
    for (char **setting = now->environment; *setting; setting++) {
        g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));

        if (g_getenv(name) && !cla_text_listed(then->environment, *setting))
            cla_text_add_sentence(account->text, _("%s was set."), *setting);
    }
    for (char **setting = then->environment; *setting; setting++) {
        g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));

        if (!g_environ_getenv(now->environment, name))
            cla_text_add_sentence(account->text, _("%s is no longer set."), *setting);
    }
}

static void compare_sdks(const Account *account, const ClaContext *context)
{
    const ClaSystem *system = account->checkup->viewpoint.system;
    const ClaSdk *then = cla_system_sdk(account->run->system, context->sdk);
    const ClaSdk *now = cla_system_sdk(system, context->sdk);
    const ClaContext *same = cla_system_context(system, context->id);

    if (!now)
        cla_text_add_sentence(account->text, _("The SDK “%s” has gone."), context->sdk);
    if (!now || !then)
        return;

    g_autofree char *path = cla_library_find(account->checkup->libraries, now->library);
    if (same && !g_str_equal(same->driver, context->driver))
        cla_text_add_sentence(account->text, _("The driver was %s, and is %s."), context->driver,
                              same->driver);
    else if (*now->library && !g_str_equal(then->library, now->library))
        cla_text_add_sentence(account->text, _("The library was %s, and is %s."), then->library,
                              now->library);
    else if (is_newer(path, account->run))
        cla_text_add_sentence(account->text, _("%s was changed."), path);
    else if (is_newer(now->icd_file, account->run))
        cla_text_add_sentence(account->text, _("%s was changed."), now->icd_file);
    compare_variables(account, then, now);
}

static gboolean has_worked(const ClaRun *run, const ClaContext *context)
{
    for (guint i = 0; i < run->attempts->len; i++) {
        const ClaAttempt *attempt = run->attempts->pdata[i];

        if (attempt->status == CLA_STATUS_OK && g_str_equal(attempt->context, context->id))
            return TRUE;
    }
    return FALSE;
}

/* An SDK that a run was given for once is not lost. */
static gboolean is_lost(const ClaCheckup *checkup, const ClaRun *run, const ClaContext *context)
{
    const ClaSystem *system = checkup->viewpoint.system;
    const ClaSdk *then = cla_system_sdk(run->system, context->sdk);
    const ClaSdk *now = cla_system_sdk(system, context->sdk);

    if (cla_system_context(system, context->id))
        return cla_text_listed(checkup->failing, context->id);
    if (now)
        return now->status != CLA_STATUS_OK || cla_context_is_card(context);
    return then && *then->icd_file && !g_file_test(then->icd_file, G_FILE_TEST_EXISTS);
}

static void report(ClaCheckup *checkup, const ClaRun *run, const char *date,
                   const ClaContext *context)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *name = cla_checkup_name(context);
    const Account account = {checkup, run, text};

    compare_sdks(&account, context);
    compare_hosts(&account);
    if (text->len > 0)
        cla_checkup_report(checkup, CLA_SEVERITY_NOTE, context->id, NULL,
                           _("%s last worked on %s. Since then: %s"), name, date, text->str);
    else
        cla_checkup_report(checkup, CLA_SEVERITY_NOTE, context->id, NULL,
                           _("%s last worked on %s. Its library, its variables and the system’s "
                             "version are as they were then."),
                           name, date);
}

void cla_changes_examine(ClaCheckup *checkup)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_auto(GStrv) told = g_new0(char *, 1);
    gboolean whole = FALSE;
    g_autoptr(GPtrArray) entries = cla_history_list(none, G_MAXUINT, &whole);

    for (guint i = 0; i < MIN(entries->len, MOST_RUNS); i++) {
        const ClaHistoryEntry *entry = entries->pdata[i];
        g_autoptr(ClaRun) run = cla_run_reader_read(entry->path, NULL, NULL);

        if (!run || !g_str_equal(run->system->host->name, checkup->viewpoint.system->host->name))
            continue;
        for (guint j = 0; j < run->system->contexts->len; j++) {
            const ClaContext *context = run->system->contexts->pdata[j];

            if (*context->host || cla_text_listed(told, context->id) ||
                !is_lost(checkup, run, context) || !has_worked(run, context))
                continue;
            report(checkup, run, entry->date, context);
            cla_text_append(&told, context->id);
        }
    }
}
