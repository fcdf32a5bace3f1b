#include "formats/matrix/other-formats.h"

#include "base/error.h"
#include "base/file-magic.h"

#include <glib/gi18n.h>

static const struct {
    const char *magic;
    gsize size;
    const char *cause;
} curable[] = {
    {CLA_MAGIC("PK\3\4"), N_("this is an archive inside an archive; unpack it first")},
    {CLA_MAGIC("7z\xBC\xAF"), N_("this is a 7-Zip archive; unpack it first")},
    {CLA_MAGIC("MATLAB 5.0"), N_("this is a MATLAB file; get the matrix in Matrix Market format")},
    {CLA_MAGIC("\x93NUMPY"),
     N_("this is a dense NumPy array; make it sparse and write it with scipy.sparse.save_npz")},
};

#define LINE "[^\\r\\n]*+\\s++"
#define COMMENTS "(?:[#%]" LINE ")*"

typedef struct {
    const char *format;
    const char *pattern;
} Mark;

/* The first that matches, after any blank space. */
static const Mark texts[] = {
    {"Octave",
     COMMENTS "[#%] (?:Created by Octave|type: (?:sparse )?(?:bool |complex )?matrix\\b)"},
    {"NetworkX adjlist", "#" LINE "# GMT "},
    {"PETSc", "Mat(?:rix)? Object:"},
    {"DIMACS", "(?:c\\b" LINE ")*+p +[a-z]+ +\\d+ +\\d"},
    {"Pajek", COMMENTS "\\*(?:vertices|network)\\b"},
    {"GML", COMMENTS "(?:(?:creator|version) " LINE ")*+graph\\s*+\\["},
    {"Graphviz DOT", "(?://" LINE ")*+(?:strict +)?(?:di)?graph\\b[^\\r\\n{,]*+\\s*+\\{(?!['}])"},
    {"GraphML", "(?:<[?!][^>]*+>\\s*+)*+<graphml"},
    {"GEXF", "(?:<[?!][^>]*+>\\s*+)*+<gexf"},
    {"HTML", "<(?:(?:!doctype )?html|table[ >])"},
    {"XML", "<\\?xml"},
    {"JSON", "[\\[{]\\s*+[\\[{\"]"},
    {"GDF", "nodedef>"},
    {"UCINET DL", "dl[\\s,]++n *+="},
    {"LEDA", COMMENTS "LEDA\\.GRAPH"},
    {"Tulip", "\\(tlp "},
    {"graph6", ">>(?:graph|sparse|digraph)6<<"},
    {"ARFF", COMMENTS "@relation "},
    {"LIBSVM", "[-+]?[\\d.]++ ++\\d++:[-\\d.e]++\\s"},
    {"Git LFS pointer", "version https://git-lfs"},
};

static const Mark archives[] = {
    {"Excel .xlsx", "xl/workbook.*"},
    {"OpenDocument", "content.xml"},
    {"Apple Numbers", "Index/Document.iwa"},
    {"Gephi project", "Project_xml"},
};

gboolean cla_other_formats_refuse(const char *format, GError **error)
{
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("the format is %s, which Clarena does not read; save the matrix as Matrix "
                      "Market, or its edges as CSV"),
                    format);
}

gboolean cla_other_formats_check_binary(const ClaStream *stream, GError **error)
{
    for (guint i = 0; i < G_N_ELEMENTS(curable); i++)
        if (cla_stream_holds(stream, 0, curable[i].magic, curable[i].size))
            return cla_fail(error, CLA_ERROR_INPUT, "%s", _(curable[i].cause));

    /* Some marks are words, which a text may have at the same place. */
    const char *format = g_utf8_validate_len(stream->data, stream->length, NULL)
                             ? NULL
                             : cla_file_magic_find(stream->data, stream->length);
    return !format || cla_other_formats_refuse(format, error);
}

gboolean cla_other_formats_check_text(const ClaStream *stream, GError **error)
{
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *pattern = g_strconcat("\\s*+", texts[i].pattern, NULL);

        if (cla_stream_matches(stream, pattern))
            return cla_other_formats_refuse(texts[i].format, error);
    }
    return TRUE;
}

const char *cla_other_formats_find_archive(const char *path)
{
    for (guint i = 0; i < G_N_ELEMENTS(archives); i++)
        if (g_pattern_match_simple(archives[i].pattern, path))
            return archives[i].format;
    return NULL;
}
