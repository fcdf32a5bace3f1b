#include "present/document/card.h"

#include "analysis/expected-link.h"
#include "analysis/overlay.h"
#include "base/text.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"
#include "present/text/health-text.h"

#include <glib/gi18n.h>
#include <math.h>

typedef enum {
    ROLE_CHIEF,
    ROLE_USUAL,
    ROLE_EXTRA, /* left out where several cards share a screen */
} Role;

typedef struct {
    const char *benchmark;
    const char *name;
    Role role;
    ClaPrecision precision; /* that it is taken in, if the run has that */
    const char *case_name;  /* likewise; NULL for the first */
} Landmark;

static const Landmark landmarks[] = {
    {CLA_BENCHMARK_PEAK, N_("Arithmetic"), ROLE_CHIEF, CLA_PRECISION_FP32, NULL},
    {CLA_BENCHMARK_BANDWIDTH, N_("Memory bandwidth"), ROLE_CHIEF, CLA_PRECISION_FP32, NULL},
    {CLA_BENCHMARK_LINK, N_("Link to the host"), ROLE_CHIEF, CLA_PRECISION_FP32, CLA_CASE_LINK},
    {"peak.tensor", N_("Matrix units"), ROLE_CHIEF, CLA_PRECISION_FP16, NULL},
    {"dense.gemm", N_("Matrix multiplication"), ROLE_USUAL, CLA_PRECISION_FP32, NULL},
    {"sparse.csr", N_("Sparse matrices"), ROLE_USUAL, CLA_PRECISION_FP32, NULL},
    {CLA_BENCHMARK_PEAK, N_("Arithmetic"), ROLE_EXTRA, CLA_PRECISION_FP64, NULL},
    {"peak.int", N_("Integer arithmetic"), ROLE_EXTRA, CLA_PRECISION_FP32, NULL},
    {"memory.local", N_("Local memory"), ROLE_EXTRA, CLA_PRECISION_FP32, NULL},
    {"memory.latency", N_("Memory latency"), ROLE_USUAL, CLA_PRECISION_FP32, NULL},
    {"latency.launch", N_("Starting a kernel"), ROLE_USUAL, CLA_PRECISION_FP32, NULL},
    {"latency.build", N_("Compiling a kernel"), ROLE_EXTRA, CLA_PRECISION_FP32, NULL},
};

typedef struct {
    ClaCard *card;
    const ClaAnalysis *analysis;
    const ClaOverview *overview;
    GPtrArray *shown; /* of ClaResultGroup */
} Maker;

static void clear_entry(gpointer entry)
{
    g_free(((ClaCardEntry *) entry)->text);
    g_free(((ClaCardEntry *) entry)->remark);
}

static void clear_line(gpointer data)
{
    ClaCardLine *line = data;

    g_free(line->name);
    g_free(line->source);
    g_free(line->yardstick);
    g_array_unref(line->entries);
}

/* Takes @name. The result is valid until the next. */
static ClaCardLine *add_line(ClaCard *card, char *name, const char *source)
{
    ClaCardLine line = {name, g_strdup(g_str_equal(name, source) ? "" : source),
                        .entries = g_array_new(FALSE, FALSE, sizeof(ClaCardEntry))};

    g_array_set_clear_func(line.entries, clear_entry);
    g_array_append_val(card->lines, line);
    return &g_array_index(card->lines, ClaCardLine, card->lines->len - 1);
}

static ClaCardEntry make_figure(const ClaRanking *headline, const ClaRow *row)
{
    gboolean in_place = row->attempt->size == headline->size;
    g_autofree char *size = cla_text_size(row->attempt->size);
    g_autofree char *place = in_place ? g_strdup("") : g_strdup_printf(_("at %s"), size);
    g_autofree char *flags =
        cla_flags_label(row->flags & (CLA_FLAGS_OF_DOUBT | CLA_FLAG_CACHED), " ");
    gboolean wins = headline->best && !headline->close && headline->best->context == row->context;

    return (ClaCardEntry){row, cla_caption_quantity(row->value, row->benchmark->unit),
                          g_strconcat(place, *place && *flags ? " · " : "", flags, NULL),
                          in_place && cla_row_is_credible(row),
                          wins ? CLA_STYLE_STRONG : CLA_STYLE_PLAIN};
}

/* Its speed is 1 if it can be compared. */
static ClaCardEntry make_entry(const ClaResultGroup *group, const ClaContext *context)
{
    const ClaRanking *headline = cla_result_group_find_headline(group, context);
    const ClaRow *row = headline ? cla_ranking_find_row(headline, context) : NULL;

    if (row && cla_row_is_timed(row))
        return make_figure(headline, row);
    return (ClaCardEntry){row, g_strdup(row ? cla_status_label(row->status) : ""), g_strdup(""), 0,
                          row && cla_status_is_misbehaviour(row->status) ? CLA_STYLE_ALARM
                                                                         : CLA_STYLE_DIM};
}

static int rate_entry(const ClaCardEntry *entry)
{
    return entry->row ? 1 + cla_row_is_timed(entry->row) + (entry->speed > 0) : 0;
}

static void compare_entries(ClaCardLine *line)
{
    for (guint i = 1; i < line->entries->len; i++) {
        const ClaCardEntry *entry = cla_card_entry(line, i);
        const ClaCardEntry *best = cla_card_entry(line, line->best);

        if (rate_entry(entry) > rate_entry(best) ||
            (entry->speed > 0 && cla_row_beats(entry->row, best->row)))
            line->best = i;
    }
    for (guint i = 0; i < line->entries->len; i++) {
        ClaCardEntry *entry = &g_array_index(line->entries, ClaCardEntry, i);

        if (entry->speed > 0)
            entry->speed = cla_ratio_of(entry->row, cla_card_entry(line, line->best)->row).value;
    }
}

/* NULL unless @row is held against a yardstick. */
static const ClaHealthCheck *find_check(const GPtrArray *health, const ClaRow *row)
{
    for (guint i = 0; i < health->len; i++) {
        const GArray *checks = ((const ClaHealth *) health->pdata[i])->checks;

        for (guint j = 0; j < checks->len; j++) {
            const ClaHealthCheck *check = &g_array_index(checks, ClaHealthCheck, j);

            if (check->row == row && check->share > 0)
                return check;
        }
    }
    return NULL;
}

/* Where the best falls short, a slower one must not look the better for being unmarked. */
static void find_yardstick(ClaCardLine *line, const GPtrArray *health)
{
    const ClaHealthCheck *best = find_check(health, cla_card_entry(line, line->best)->row);

    if (!best)
        return;
    line->yardstick = cla_caption_quantity(best->expected, best->row->benchmark->unit);
    line->share = best->share;
    line->verdict = best->verdict;
    for (guint i = 0; i < line->entries->len && best->verdict == CLA_HEALTH_LOW; i++) {
        ClaCardEntry *entry = &g_array_index(line->entries, ClaCardEntry, i);
        const ClaHealthCheck *check = find_check(health, entry->row);

        if (check && check->verdict == CLA_HEALTH_LOW)
            entry->style |= CLA_STYLE_ALARM;
    }
}

/* Takes @name. */
static void add_group(const Maker *maker, const ClaResultGroup *group, char *name, gboolean chief)
{
    ClaCard *card = maker->card;
    g_autofree char *source = cla_caption_title(group);
    ClaCardLine *line = add_line(card, name, source);

    g_ptr_array_add(maker->shown, (gpointer) group);
    line->chief = chief && card->one_device;
    for (guint i = 0; i < card->contexts->len; i++) {
        ClaCardEntry entry = make_entry(group, card->contexts->pdata[i]);

        if (!card->one_device)
            entry.style &= ~CLA_STYLE_STRONG;
        g_array_append_val(line->entries, entry);
    }
    compare_entries(line);
    if (card->one_device)
        find_yardstick(line, maker->analysis->health);
}

/* How well @group stands for @landmark; 0 if not at all. What the hardware lacks is left out. */
static int rate_group(const ClaCard *card, const Landmark *landmark, const ClaResultGroup *group)
{
    gboolean tried = FALSE;

    if (!g_str_equal(group->benchmark->name, landmark->benchmark))
        return 0;
    for (guint i = 0; i < group->rows->len && !tried; i++) {
        const ClaRow *row = group->rows->pdata[i];

        tried = (cla_row_is_timed(row) || cla_status_is_misbehaviour(row->status)) &&
                g_ptr_array_find(card->contexts, row->context, NULL);
    }
    if (!tried)
        return 0;
    return 1 + (group->precision == landmark->precision) +
           (g_strcmp0(group->case_name, landmark->case_name) == 0);
}

static const ClaResultGroup *find_group(const Maker *maker, const Landmark *landmark)
{
    const GPtrArray *groups = maker->analysis->groups;
    const ClaResultGroup *found = NULL;
    int most = 0;

    for (guint i = 0; i < groups->len; i++) {
        int rating = rate_group(maker->card, landmark, groups->pdata[i]);

        found = rating > most ? groups->pdata[i] : found;
        most = MAX(most, rating);
    }
    return g_ptr_array_find(maker->shown, found, NULL) ? NULL : found;
}

static void add_landmark(const Maker *maker, const Landmark *landmark)
{
    const ClaResultGroup *group = find_group(maker, landmark);
    gboolean linkless = FALSE;

    if (!group)
        return;
    /* One of the user's matrices does not stand for all. */
    if (((const ClaRow *) group->rows->pdata[0])->attempt->job->matrix) {
        add_group(maker, group, cla_caption_title(group), FALSE);
        return;
    }
    for (guint i = 0; i < maker->card->contexts->len; i++)
        linkless |= cla_context_shares_memory(maker->card->contexts->pdata[i]) &&
                    g_str_equal(landmark->benchmark, CLA_BENCHMARK_LINK);

    const char *name = linkless ? _("Handing data over") : _(landmark->name);
    const char *precision = cla_precision_names[group->precision];

    add_group(maker, group,
              *precision && group->precision != CLA_PRECISION_FP32
                  /* Translators: as in "Arithmetic in fp64". */
                  ? g_strdup_printf(_("%s in %s"), name, precision)
                  : g_strdup(name),
              landmark->role == ROLE_CHIEF && !linkless);
}

static gboolean is_of_family(gconstpointer group, gconstpointer family)
{
    return g_str_equal(((const ClaResultGroup *) group)->benchmark->family, family);
}

/* A family that has no landmark in this run goes by its highlight's own name. */
static void add_groups(const Maker *maker)
{
    const GPtrArray *highlights = maker->overview->highlights;

    for (guint i = 0; i < G_N_ELEMENTS(landmarks); i++)
        if (landmarks[i].role != ROLE_EXTRA || maker->analysis->overviews->len <= 1)
            add_landmark(maker, &landmarks[i]);
    for (guint i = 0; i < highlights->len; i++) {
        const ClaResultGroup *group = highlights->pdata[i];

        if (!g_ptr_array_find_with_equal_func(maker->shown, group->benchmark->family, is_of_family,
                                              NULL))
            add_group(maker, group, cla_caption_title(group), FALSE);
    }
}

static ClaCardEntry make_score(const ClaOverview *overview, const ClaScore *score)
{
    if (score == overview->leader)
        return (ClaCardEntry){NULL, g_strdup_printf("%.2f×", 1.0), g_strdup(""), 1,
                              overview->lead.change == CLA_SPEED_CLOSE ? CLA_STYLE_PLAIN
                                                                       : CLA_STYLE_STRONG};
    if (score->scored)
        return (ClaCardEntry){NULL, cla_ratio_describe(score->overall), g_strdup(""),
                              score->overall.value, CLA_STYLE_PLAIN};
    return (ClaCardEntry){NULL, g_strdup(score->failed ? _("misbehaved") : _("no figure")),
                          g_strdup(""), 0, score->failed ? CLA_STYLE_ALARM : CLA_STYLE_DIM};
}

static void add_overall(ClaCard *card, const ClaOverview *overview)
{
    g_autofree char *basis = g_strdup_printf(
        ngettext("Mean speed in %u benchmark", "Mean speed in %u benchmarks", overview->benchmarks),
        overview->benchmarks);
    ClaCardLine *line = add_line(card, g_strdup(_("Overall")), basis);

    for (guint i = 0; i < overview->scores->len; i++) {
        ClaCardEntry entry = make_score(overview, cla_overview_score(overview, i));

        g_array_append_val(line->entries, entry);
    }
}

/* Takes @fact. */
static void add_fact(GString *facts, char *fact)
{
    g_string_append_printf(facts, "%s%s", facts->len ? " · " : "", fact);
    g_free(fact);
}

static void add_readings(GString *facts, const ClaCard *card, const GPtrArray *rows)
{
    ClaPcie link = {NAN, NAN};
    double temperature = NAN;
    double power = NAN;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (!g_ptr_array_find(card->contexts, row->context, NULL))
            continue;
        temperature = fmax(temperature, row->readings->temperature);
        power = fmax(power, row->readings->power);
        if (cla_pcie_rate(row->readings->link) > fmax(cla_pcie_rate(link), 0))
            link = row->readings->link;
    }
    if (link.speed > 0)
        add_fact(facts, cla_pcie_name(link));
    if (temperature > 0)
        add_fact(facts, g_strdup_printf(_("up to %.0f °C"), temperature));
    if (power > 0)
        add_fact(facts, g_strdup_printf(_("up to %.0f W"), power));
}

static char *describe_hardware(const ClaCard *card, const GPtrArray *rows)
{
    const ClaContext *context = card->contexts->pdata[0];
    guint units = (guint) context->hardware_units;
    GString *facts = g_string_new(NULL);

    if (card->contexts->len == 1)
        add_fact(facts, g_strdup(context->label));
    if (!cla_context_shares_memory(context) && context->memory_bytes > 0)
        add_fact(facts, g_format_size_full(context->memory_bytes, G_FORMAT_SIZE_IEC_UNITS));
    if (cla_context_count_is_credible(context, context->hardware_units))
        add_fact(facts,
                 g_strdup_printf(ngettext("%u compute unit", "%u compute units", units), units));
    add_readings(facts, card, rows);
    return g_string_free(facts, FALSE);
}

/* Of several runs, it has its run's number and not its host's name. */
static char *name_column(const Maker *maker, const ClaContext *context)
{
    const GPtrArray *runs = maker->analysis->runs;
    guint index = 0;
    const ClaContext *own = runs->len > 1 ? cla_overlay_find_original(runs, context, &index) : NULL;

    if (!own)
        return cla_caption_in_overview(maker->overview, context);
    if (!maker->overview->by_sdk)
        return g_strdup_printf("(%u) %s", index + 1, own->hardware_name);

    g_autofree char *name = cla_system_name_context(((ClaRun *) runs->pdata[index])->system, own);
    return g_strdup_printf("(%u) %s", index + 1, name);
}

ClaCard *cla_card_new(const ClaAnalysis *analysis, const ClaOverview *overview)
{
    g_return_val_if_fail(analysis != NULL && overview != NULL, NULL);

    ClaCard *card = g_new0(ClaCard, 1);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    Maker maker = {card, analysis, overview, shown};

    card->contexts = g_ptr_array_new();
    card->headings = g_new0(char *, overview->scores->len + 1);
    card->one_device = overview->hardware != NULL;
    card->lines = g_array_new(FALSE, FALSE, sizeof(ClaCardLine));
    g_array_set_clear_func(card->lines, clear_line);
    for (guint i = 0; i < overview->scores->len; i++) {
        const ClaContext *context = cla_overview_score(overview, i)->context;

        g_ptr_array_add(card->contexts, (gpointer) context);
        card->headings[i] = name_column(&maker, context);
    }
    card->facts = card->one_device ? describe_hardware(card, analysis->rows) : g_strdup("");
    if (overview->leader)
        add_overall(card, overview);
    add_groups(&maker);
    return card;
}

void cla_card_free(ClaCard *card)
{
    g_ptr_array_unref(card->contexts);
    g_strfreev(card->headings);
    g_free(card->facts);
    g_array_unref(card->lines);
    g_free(card);
}

gboolean cla_card_is_on_paper(const ClaCard *card)
{
    return ((const ClaContext *) card->contexts->pdata[0])->device_type != CLA_DEVICE_CPU;
}

char *cla_card_describe_share(const ClaCard *card, const ClaCardLine *line)
{
    if (!line->yardstick)
        return g_strdup("");

    g_autofree char *percentage = cla_health_percentage(line->share);
    if (!card)
        return g_strdup_printf(_("%s%% of %s"), percentage, line->yardstick);
    return g_strdup_printf(cla_card_is_on_paper(card) ? _("%s%% of %s on paper")
                                                      : _("%s%% of %s expected"),
                           percentage, line->yardstick);
}
