#include "analysis/fingerprint.h"

#include "base/text.h"

#define TOP_FRAMES 4
#define MAX_LOG_BYTES 2000

typedef enum {
    EVENT,
    RUNTIME_FAULT,
    LAST_WORDS,
    FIRST_ERROR,
    INCIDENTAL,
    FRAME,
    MESSENGER,
    PATTERNS
} Pattern;

/* Those that find something have it as their first group. */
static const char *const patterns[PATTERNS] = {
    [EVENT] = "(SIG[A-Z]+|signal \\d+|exit\\(-?\\d+\\)|\\w+ returned [\\w ]+ \\(-?\\d+\\))",
    /* Wrong answers that are shown to be no kernel's doing. */
    [RUNTIME_FAULT] = "^((?:cl[A-Z]\\w+|Launches) [^.:]*)",
    [LAST_WORDS] = "(?:SIGABRT|exit\\().*It said: “(.*)”",
    [FIRST_ERROR] = "(?i)\\berror: (.+)",
    /* Positions, paths, addresses and counts. */
    [INCIDENTAL] = "<Spelling=[^>]*>:?|(?<!\\S)\\S*(?::\\d+:\\d+|/)\\S*|\\b(?:0x[0-9a-f]+|\\d+)\\b",
    /* A frame in a library. PoCL loads a kernel as one, under the kernel's name. */
    [FRAME] = "(?:^|/)(lib[^/(]*\\.so[^/(]*\\((?!_pocl_kernel)[^)]*\\))",
    /* The libraries through which every abort passes, whatever its cause. */
    [MESSENGER] = "^lib(c|pthread|gcc_s|stdc\\+\\+|asan)[.-]",
};

static const GRegex *compile(Pattern pattern)
{
    static GRegex *compiled[PATTERNS];

    if (g_once_init_enter(&compiled[pattern]))
        g_once_init_leave(&compiled[pattern], g_regex_new(patterns[pattern], G_REGEX_RAW, 0, NULL));
    return compiled[pattern];
}

/* NULL if it is not in @text. */
static char *find(Pattern pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;

    return g_regex_match(compile(pattern), text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* What the SDK, or the worker, said of the failure; empty if nothing that tells it from others. */
static char *find_message(const ClaAttempt *attempt)
{
    g_autofree char *message = NULL;

    if (attempt->status == CLA_STATUS_WRONG)
        message = find(RUNTIME_FAULT, attempt->detail);
    if (attempt->status == CLA_STATUS_CRASHED)
        message = find(LAST_WORDS, attempt->detail);
    if (attempt->status == CLA_STATUS_BUILD_FAILED)
        message = find(FIRST_ERROR, attempt->log);
    if (attempt->status == CLA_STATUS_BUILD_FAILED && !message)
        message = g_strndup(attempt->log, MAX_LOG_BYTES);

    g_autofree char *bare =
        g_regex_replace_literal(compile(INCIDENTAL), message ? message : "", -1, 0, "", 0, NULL);
    return cla_text_line(bare ? bare : "");
}

/* Appends the top frames of the SDK's own code, and returns whether the crash was in that. The
 * frames of a kernel's code change with the kernel, and those of the worker with the benchmark. */
static gboolean add_frames(GString *text, const char *backtrace)
{
    g_auto(GStrv) lines = g_strsplit(backtrace, "\n", -1);
    guint count = 0;

    for (char **line = lines; *line && count < TOP_FRAMES; line++) {
        g_autofree char *frame = find(FRAME, *line);

        if (!frame)
            break;
        if (g_regex_match(compile(MESSENGER), frame, 0, NULL))
            continue;
        g_string_append_printf(text, "\n%s", frame);
        count++;
    }
    return count > 0;
}

char *cla_fingerprint_of(const ClaAttempt *attempt, gboolean *is_telling)
{
    g_return_val_if_fail(attempt != NULL, NULL);

    g_autofree char *event =
        attempt->status == CLA_STATUS_WRONG ? NULL : find(EVENT, attempt->detail);
    g_autofree char *message = find_message(attempt);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s\n%s\n%s\n%s", cla_status_names[attempt->status],
                    cla_stage_names[attempt->stage], event ? event : "", message);

    gboolean has_frames = add_frames(text, attempt->backtrace);
    if (is_telling)
        *is_telling = has_frames || *message || (event && attempt->status == CLA_STATUS_ERROR) ||
                      (attempt->stage != CLA_STAGE_NONE && attempt->stage < CLA_STAGE_BUILD);
    return g_string_free(text, FALSE);
}
