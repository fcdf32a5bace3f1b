#include "engine/discovery/host.h"

#include "base/file.h"
#include "base/host-cores.h"
#include "base/text.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

#define CORE_PREFIX "/sys/devices/system/cpu/cpu"
#define LEVELS 8

/* The first core's value for a key that matches @key. */
static char *ask_cpu(const char *key)
{
    g_autofree char *expression = g_strdup_printf("^(?:%s)\\s*:(.*)$", key);
    g_autoptr(GRegex) pattern = g_regex_new(expression, G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text = NULL;
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) ||
        !g_regex_match(pattern, text, 0, &match))
        return g_strdup("");

    g_autofree char *value = g_match_info_fetch(match, 1);
    return cla_text_line(value);
}

static const char *find_widest_vectors(void)
{
    static const struct {
        const char *flag;
        const char *name;
    } widths[] = {{"avx512f", "avx512"}, {"avx2", "avx2"}, {"sse2", "sse"}, {"asimd", "neon"}};
    g_autofree char *line = ask_cpu("flags|Features");
    g_auto(GStrv) flags = g_strsplit(line, " ", -1);

    for (guint i = 0; i < G_N_ELEMENTS(widths); i++)
        if (cla_text_listed(flags, widths[i].flag))
            return widths[i].name;
    return "";
}

/* Each cache is listed under every core that shares it. Those of other jobs' cores are no help. */
static void describe_caches(ClaHost *host)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gint64 totals[LEVELS] = {0};
    gint64 largest[LEVELS] = {0};
    glob_t found = {0};

    glob(CORE_PREFIX "[0-9]*/cache/index[0-9]*", 0, NULL, &found);
    for (gsize i = 0; i < found.gl_pathc; i++) {
        g_autofree char *level = cla_file_read_attribute(found.gl_pathv[i], "level");
        g_autofree char *type = cla_file_read_attribute(found.gl_pathv[i], "type");
        g_autofree char *sharers = cla_file_read_attribute(found.gl_pathv[i], "shared_cpu_list");
        g_autofree char *kibibytes = cla_file_read_attribute(found.gl_pathv[i], "size");
        gsize place = g_ascii_strtoull(level, NULL, 10) % LEVELS;
        gint64 bytes = 1024 * g_ascii_strtoll(kibibytes, NULL, 10);

        if (g_str_equal(type, "Instruction") ||
            !cla_host_cores_include(
                g_ascii_strtoull(found.gl_pathv[i] + strlen(CORE_PREFIX), NULL, 10)) ||
            !g_hash_table_add(seen, g_strjoin(" ", level, sharers, NULL)))
            continue;
        totals[place] += bytes;
        largest[place] = MAX(largest[place], bytes);
    }
    globfree(&found);
    for (gsize level = 1; level < LEVELS; level++) {
        if (totals[level] == 0)
            continue;
        host->cache_bytes = totals[level];
        if (host->core_caches->len == level - 1)
            g_array_append_val(host->core_caches, largest[level]);
    }
}

ClaHost *cla_host_describe(void)
{
    ClaHost *host = cla_host_new();
    g_autofree char *os = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);

    cla_text_take(&host->name, cla_text_line(g_get_host_name()));
    cla_text_take(&host->os, cla_text_line(os ? os : "Linux"));
    cla_text_take(&host->cpu, ask_cpu("model name"));
    cla_text_set(&host->vectors, find_widest_vectors());
    host->cores = cla_host_cores_count();
    describe_caches(host);
    host->memory_bytes = (gint64) sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return host;
}
