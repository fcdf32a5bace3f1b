#include "faults.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OUT_OF_RESOURCES (-5)
#define CHANNEL_FD 3
#define MAX_BALLAST (16 << 20)

typedef struct {
    GStrv words;
    long calls;
} Fault;

static char *own_path;
static GStrv lines;
static GArray *faults;
static GHashTable *settings;

const char *faults_load(const char *path)
{
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    own_path = g_strdup(path);
    lines = g_strsplit(text, "\n", -1);
    faults = g_array_new(FALSE, FALSE, sizeof(Fault));
    settings = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines + 1; *line; line++) {
        if (g_str_has_prefix(*line, "set ")) {
            GStrv words = g_strsplit(*line, " ", 3);

            if (!g_hash_table_contains(settings, words[1]))
                g_hash_table_insert(settings, words[1], words[2]);
        } else if (strchr(*line, ' ')) {
            g_array_append_vals(faults, &(Fault){g_strsplit(*line, " ", -1), 0}, 1);
        }
    }
    return lines[0];
}

static const char *find_after(GStrv texts, const char *prefix)
{
    for (; *texts; texts++)
        if (g_str_has_prefix(*texts, prefix))
            return *texts + strlen(prefix);
    return NULL;
}

gboolean faults_are_planned(void)
{
    return faults->len > 0;
}

const char *faults_setting(const char *name)
{
    return g_hash_table_lookup(settings, name);
}

static long read_number(const Fault *fault, const char *option)
{
    const char *text = find_after(fault->words, option);

    return text ? atol(text) : 0;
}

static gboolean mentions(const Fault *fault, const char *option, const char *text)
{
    const char *wanted = find_after(fault->words, option);

    return !wanted || strstr(text, wanted);
}

static gboolean fits(const Fault *fault, const Scene *scene)
{
    const char *local = find_after(fault->words, "local=");
    const char *unless = find_after(fault->words, "unless=");

    return mentions(fault, "kernel=", scene->kernel) &&
           mentions(fault, "previous=", scene->previous) &&
           mentions(fault, "options=", scene->options) &&
           mentions(fault, "from=", scene->binary ? "binary" : "source") &&
           (!unless || !strstr(scene->options, unless)) &&
           (!local || g_str_equal(local, scene->local)) &&
           mentions(fault, "queue=", scene->profiling ? "profiling" : "plain") &&
           mentions(fault, "blocking=", scene->blocking ? "yes" : "no") &&
           scene->pending >= (size_t) read_number(fault, "pending=") &&
           scene->items >= (size_t) read_number(fault, "items=") &&
           scene->bytes >= (size_t) read_number(fault, "bytes=");
}

/* Counted in a file, so that the count outlives the process. */
static gboolean is_turn(const char *path, int period)
{
    g_autofree char *text = NULL;
    g_autofree char *longer = NULL;

    g_file_get_contents(path, &text, NULL, NULL);
    longer = g_strconcat(".", text, NULL);
    g_file_set_contents(path, longer, -1, NULL);
    return (strlen(longer) - 1) % period == 0;
}

/* Counts a call of this process, and tells whether it is one to strike at. */
static gboolean count_call(Fault *fault)
{
    long call = ++fault->calls - read_number(fault, "after=");
    long each = read_number(fault, "each=");
    long except = read_number(fault, "except=");

    if (call <= 0 || (each && call % each != 0))
        return FALSE;
    return !except || call % except != 0;
}

static gboolean applies(Fault *fault, const Scene *scene)
{
    const char *once = find_after(fault->words, "once=");
    const char *cache = find_after(fault->words, "cache=");
    const char *every = find_after(fault->words, "every=");
    const char *flag = find_after(fault->words, "while=");
    const char *beside = find_after(fault->words, "beside=");

    if (beside && !dlopen(beside, RTLD_LAZY | RTLD_NOLOAD))
        return FALSE;
    if (flag && !g_file_test(flag, G_FILE_TEST_EXISTS))
        return FALSE;
    if (!fits(fault, scene) || !count_call(fault))
        return FALSE;
    if (every)
        return is_turn(strchr(every, ':') + 1, atoi(every));
    if (cache) {
        g_autofree char *path = g_build_filename(g_getenv("POCL_CACHE_DIR"), cache, NULL);

        return g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return !once ||
           (!g_file_test(once, G_FILE_TEST_EXISTS) && g_file_set_contents(once, "", 0, NULL));
}

static void flood(gboolean for_ever)
{
    for (long i = 0; for_ever || i < 1 << 19; i++)
        fputs("faulty: a line of output that nobody asked for, again and again\n", stdout);
    fflush(stdout);
}

/* It stops short of filling any but a test's own small one. */
static void fill_disk(void)
{
    g_autofree char *path = g_build_filename(g_getenv("POCL_CACHE_DIR"), "ballast", NULL);
    FILE *file = fopen(path, "we");

    for (long i = 0; file && i < MAX_BALLAST && fputc(0, file) != EOF;)
        i++;
    if (file)
        fclose(file);
}

/* Returns only for actions that leave the process running. */
static void act(const char *action, const char *point)
{
    if (g_str_has_prefix(action, "flood")) {
        flood(g_str_equal(action, "flood-for-ever"));
        return;
    }
    if (g_str_equal(action, "fill")) {
        fill_disk();
        return;
    }
    if (g_str_equal(action, "slow")) {
        g_usleep(G_USEC_PER_SEC / 10);
        return;
    }
    if (g_str_equal(action, "garble") && write(CHANNEL_FD, "{nonsense\n", 10) == 10)
        return;

    fprintf(stderr, "faulty: last words before the %s in %s\n", action, point);
    if (g_str_equal(action, "exit"))
        exit(0);
    if (g_str_equal(action, "crash")) {
        /* A handler of the real SDK's may return. */
        raise(SIGSEGV);
        signal(SIGSEGV, SIG_DFL);
        raise(SIGSEGV);
    }
    if (g_str_equal(action, "vanish")) {
        g_autofree char *text = g_strconcat(lines[0], "\nerror enumerate code=-1\n", NULL);

        g_file_set_contents(own_path, text, -1, NULL);
    }
    if (g_str_equal(action, "kill"))
        raise(SIGKILL);
    while (g_str_equal(action, "hang"))
        pause();
    abort();
}

static FaultEffect find_effect(const Fault *fault)
{
    static const char *const actions[] = {"",     "error", "drop",    "wrong", "nan",
                                          "cut",  "early", "overrun", "leak",  "trap",
                                          "flip", "lose",  "stray"};

    if (find_after(fault->words, "keep=all-but-one"))
        return FAULT_CUT_LAST;
    for (FaultEffect effect = FAULT_ERROR; effect < G_N_ELEMENTS(actions); effect++)
        if (g_str_equal(fault->words[0], actions[effect]))
            return effect;
    return FAULT_NONE;
}

FaultEffect faults_strike(const char *point, const Scene *scene, int *code)
{
    for (guint i = 0; i < faults->len; i++) {
        Fault *fault = &g_array_index(faults, Fault, i);

        if (!g_str_equal(fault->words[1], point) || !applies(fault, scene))
            continue;

        FaultEffect effect = find_effect(fault);
        if (effect == FAULT_ERROR) {
            int wanted = (int) read_number(fault, "code=");

            *code = wanted ? wanted : OUT_OF_RESOURCES;
        }
        if (effect != FAULT_NONE)
            return effect;
        act(fault->words[0], point);
    }
    return FAULT_NONE;
}
