/* What Clarena has to say of a run, or of several. The terminal, Markdown, HTML, the pictures and
 * the window all print this, and JSON and the exit status come from its findings. Once it is made
 * it never changes, so threads can share it. */
#pragma once

#include "present/document/card.h"
#include "present/table/table.h"

/* How far a reader has to go. Each view prints the sections down to some depth. */
typedef enum {
    CLA_DEPTH_NOTICE, /* comes before all else */
    CLA_DEPTH_ANSWERS,
    CLA_DEPTH_DEVICES,  /* a summary of each, where they are too many to be answers */
    CLA_DEPTH_EVIDENCE, /* for the answers, such as each failure */
    CLA_DEPTH_RESULTS,
    CLA_DEPTH_DETAILS,  /* every row */
    CLA_DEPTH_APPENDIX, /* charts, and the machines' properties */
} ClaDepth;

typedef enum {
    CLA_SEVERITY_GOOD,
    CLA_SEVERITY_NOTE,
    CLA_SEVERITY_WARNING,
    CLA_SEVERITY_PROBLEM,
} ClaSeverity;

extern const char *const cla_severity_names[];

/* What a finding means to a script. Of a document's, the last of these counts. */
typedef enum {
    CLA_EFFECT_NONE,
    CLA_EFFECT_EMPTY,    /* nothing was shown to be right or wrong, which is no failure */
    CLA_EFFECT_UNJUDGED, /* a question that was asked has no answer */
    CLA_EFFECT_FAILED,
    CLA_EFFECT_BROKE, /* through a fault of Clarena, the machine or a connection */
    CLA_EFFECT_STOPPED,
} ClaEffect;

typedef enum {
    CLA_ACTION_NONE,
    CLA_ACTION_SHOW_FIGURE,   /* that of the finding's row */
    CLA_ACTION_SHOW_FAILURES, /* that of its row, or if it has none then all */
    /* With these, the window does itself what the finding's cure does. */
    CLA_ACTION_CHECK,
    CLA_ACTION_RUN_AGAIN,
    CLA_ACTION_NAME_RESULTS,
    CLA_ACTION_ASK_DOCTOR,
    CLA_ACTION_CAPTURE, /* under the context of its row */
    CLA_ACTIONS,
} ClaAction;

typedef struct {
    ClaSeverity severity;
    ClaEffect effect;
    const char *context; /* the id of its subject, or of an SDK; empty if it has none or several */
    char *text;
    char *cure;      /* a command; or NULL */
    gboolean advice; /* it says what to choose */
    gboolean leads;  /* it is the verdict, which stands above its section's card */
    ClaAction action;
    const ClaRow *row;
} ClaFinding;

typedef enum {
    CLA_BLOCK_ITEM, /* a paragraph, as one of a list */
    CLA_BLOCK_CODE,
    CLA_BLOCK_TABLE,
    /* The charts. Their subjects are a ClaCard, a ClaResultGroup, a ClaRoofline and a
     * ClaContext. */
    CLA_BLOCK_CARD,
    CLA_BLOCK_RESULT_GROUP,
    CLA_BLOCK_ROOFLINE,
    CLA_BLOCK_TIMELINE,
} ClaBlockKind;

typedef struct {
    ClaBlockKind kind;
    char *text; /* of a chart, its title; of a table, what it may be folded away under, or NULL */
    ClaTable *table; /* a card has one too, for views without pictures */
    gconstpointer subject;
} ClaBlock;

typedef struct {
    ClaDepth depth;
    char *title;           /* may be empty */
    gboolean pictured;     /* it belongs in a picture of the charts */
    GArray *findings;      /* of ClaFinding; none below CLA_DEPTH_DEVICES */
    GArray *blocks;        /* of ClaBlock */
    ClaAnalysis *analysis; /* that those are of: the document's, or that of one of its runs */
} ClaSection;

typedef struct ClaDocument {
    ClaAnalysis *analysis; /* NULL in the doctor's, which has only findings */
    ClaDepth depth;
    char *path;          /* of its run's file, for a cure; or NULL */
    GPtrArray *sections; /* of ClaSection, by depth; none is empty once it is finished */
} ClaDocument;

/* A document to add to, which leaves out what is deeper than @depth. It keeps @analysis. */
ClaDocument *cla_document_new(ClaAnalysis *analysis, ClaDepth depth, const char *path);
void cla_document_unref(ClaDocument *document);

/* Makes *@field a reference to @document, which may be NULL. */
void cla_document_set(ClaDocument **field, ClaDocument *document);

/* Begins the section that the next five add to. If that is too deep it returns NULL, and they must
 * not be called. */
ClaSection *cla_document_begin(ClaDocument *document, ClaDepth depth, const char *title);

/* A problem has CLA_EFFECT_FAILED. The caller may fill in the rest, until the next is added. */
ClaFinding *cla_document_add_finding(ClaDocument *document, ClaSeverity severity,
                                     const char *format, ...) G_GNUC_PRINTF(3, 4);

void cla_document_add_item(ClaDocument *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes @table, and leaves it out if it has only headings. @fold is as a block's text. */
void cla_document_add_table(ClaDocument *document, ClaTable *table, const char *fold);

/* Takes @card. */
void cla_document_add_card(ClaDocument *document, ClaCard *card);

/* For code or a chart. Takes @text. */
void cla_document_add_block(ClaDocument *document, ClaBlockKind kind, char *text,
                            gconstpointer subject);

/* Orders the sections, and drops the empty ones. */
void cla_document_finish(ClaDocument *document);

/* The card of @section, which owns it; or NULL. */
const ClaCard *cla_section_find_card(const ClaSection *section);

/* Whether it has something for a picture to post: a card, or a stress test's charts. */
gboolean cla_document_can_be_posted(const ClaDocument *document);

/* All its ClaFinding items in order. The caller unrefs the array. */
GPtrArray *cla_document_list_findings(const ClaDocument *document);

ClaEffect cla_document_get_effect(const ClaDocument *document);

/* Whether any finding is a problem. @document may be NULL. */
gboolean cla_document_has_problem(const ClaDocument *document);

/* The findings from one depth to another as one paragraph. The caller frees the result. */
char *cla_document_summarise(const ClaDocument *document, ClaDepth first, ClaDepth last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaDocument, cla_document_unref)
