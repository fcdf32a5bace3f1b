/* An overview in plain words: the few figures that sum up a piece of hardware, or several side by
 * side. Text views print it as a table, and the others draw it as tiles and bars. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/health.h"
#include "analysis/overview.h"
#include "present/table/table.h"

/* What one context reached in one line. */
typedef struct {
    const ClaRow *row; /* NULL in the overall line, and if it has none */
    char *text;        /* "66.2 TFLOP/s", or a status */
    char *remark;      /* its size or flags, if they set it apart; or empty */
    double speed;      /* against the fastest of its line; 0 if they cannot be compared */
    guint style;       /* ClaStyle */
} ClaCardEntry;

typedef struct {
    char *name;      /* "Memory bandwidth" */
    char *source;    /* "Triad, fp32"; empty if that is its name */
    GArray *entries; /* of ClaCardEntry, one for each context */
    guint best;      /* the entry that stands for the line */
    gboolean chief;  /* it tells of the hardware rather than of the SDK */
    /* What that entry is held against: "4.81 TB/s"; or NULL, and then the rest is 0. */
    char *yardstick;
    double share;
    ClaHealthVerdict verdict;
} ClaCardLine;

typedef struct {
    GPtrArray *contexts; /* of ClaContext; never empty */
    char **headings;     /* one for each */
    gboolean one_device;
    char *facts;   /* "140 GB · 132 units · 57 °C at most"; or empty */
    GArray *lines; /* of ClaCardLine */
} ClaCard;

/* It points into @analysis, which @overview is of. The caller frees it. */
ClaCard *cla_card_new(const ClaAnalysis *analysis, const ClaOverview *overview);
void cla_card_free(ClaCard *card);

/* Whether its yardsticks follow from the hardware's design, rather than from native code. */
gboolean cla_card_is_on_paper(const ClaCard *card);

/* "90% of 4.81 TB/s on paper", or without a @card "90% of 4.81 TB/s"; empty if @line has no
 * yardstick. The caller frees the result. */
char *cla_card_describe_share(const ClaCard *card, const ClaCardLine *line);

static inline const ClaCardLine *cla_card_line(const ClaCard *card, guint index)
{
    return &g_array_index(card->lines, ClaCardLine, index);
}

static inline const ClaCardEntry *cla_card_entry(const ClaCardLine *line, guint index)
{
    return &g_array_index(line->entries, ClaCardEntry, index);
}
