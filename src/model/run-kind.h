/* A kind of run: what it plans, how it runs and what it finds. Each lives in its own folder under
 * kinds/, and nothing else asks which kind it has. */
#pragma once

#include "model/system.h"

/* The folders, each of which defines cla_kind_NAME and cla_command_NAME. Run files store the name,
 * and a new plan is of the first. */
#define CLA_RUN_KINDS(X) X(measure) X(health) X(stress) X(check) X(hunt) X(try) X(tune)

struct ClaAnalysis;
struct ClaDocument;
struct ClaJobLoop;
struct ClaPlan;
struct ClaRun;
struct ClaSheet;

/* How much is run where the plan does not say. */
typedef struct {
    guint precisions; /* CLA_PRECISION_BIT() of each */
    gboolean all_cases;
    int stride; /* between the size axis's steps */
    int below;  /* the most steps to take below the headline size, and above it */
    int above;
    int rounds;
    double budget; /* as in ClaSweep, like the next */
    double limit;
    double figure_seconds;
    double goals[2]; /* as cla_sweep_goal_seconds() gives them, for a CPU and for a card; or 0 */
    gboolean tunes;  /* it takes one case of each benchmark that has parameters */
    gboolean references; /* every round has native code and power readings, not only the first */
} ClaEffort;

/* The texts are untranslated. */
typedef struct {
    const char *label;    /* NULL if the user's preset names it */
    const char *progress; /* a format for a context and the time left */
    const char *no_work;  /* the error if its plan has no sweeps; NULL if it needs none */

    gboolean timed; /* if not, it looks for right answers only */
    gboolean
        ranks; /* its SDKs get overall figures, and its devices are held against their design */
    gboolean demands_health; /* a device that falls short of that has failed */
    gboolean resumable;
    gboolean risks_machine; /* if it ends with the machine, the next start says so */

    const ClaEffort *effort; /* NULL for that of the user's preset */
    /* Adds the ClaBenchmarkInfo items that it chooses from. NULL for the system's benchmarks. */
    void (*offer)(GPtrArray *offer, const ClaSystem *system);
    /* Whether one of them runs if the plan names none. NULL for all. */
    gboolean (*is_usual)(const struct ClaPlan *plan, const ClaBenchmarkInfo *benchmark);
    /* The ClaContext items that it works on, on all hosts. NULL for all that the plan has. */
    GPtrArray *(*list_contexts)(const struct ClaPlan *plan, const ClaSystem *system);

    /* Does one host's part, and blocks until that is done or cancelled. */
    void (*run)(struct ClaJobLoop *loop);
    /* Where it stands, on one line, if its progress names no job. Otherwise it may be NULL. */
    char *(*describe_now)(const struct ClaRun *run);

    /* Adds the findings and the sections of the document's one run. */
    void (*write)(struct ClaDocument *document);
    /* Writes the lines of its CSV, which are also the rows of its JSON. */
    void (*fill_sheet)(struct ClaSheet *sheet, const struct ClaAnalysis *analysis);
    /* Adds members of its own to that JSON; or NULL. */
    void (*extend_json)(JsonObject *object, const struct ClaAnalysis *analysis);
} ClaRunKind;

#define CLA_DECLARE_KIND(name) extern const ClaRunKind cla_kind_##name;
CLA_RUN_KINDS(CLA_DECLARE_KIND)
