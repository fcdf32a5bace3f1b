#include "present/chart/hit-area.h"

#include <math.h>

#define REACH 9

GArray *cla_spots_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ClaSpot));
}

void cla_spots_add_point(GArray *spots, const ClaRow *row, double x, double y)
{
    ClaSpot spot = {{x - REACH, y - REACH, 2 * REACH, 2 * REACH}, row->context, row};

    g_array_append_val(spots, spot);
}

const ClaSpot *cla_spots_find(const GArray *spots, double x, double y)
{
    const ClaSpot *nearest = NULL;
    double least = INFINITY;

    for (guint i = 0; i < spots->len; i++) {
        const ClaSpot *spot = &g_array_index(spots, ClaSpot, i);
        double across = fabs(x - spot->area.x - spot->area.width / 2);
        double down = fabs(y - spot->area.y - spot->area.height / 2);

        if (across <= spot->area.width / 2 && down <= spot->area.height / 2 &&
            hypot(across, down) < least) {
            least = hypot(across, down);
            nearest = spot;
        }
    }
    return nearest;
}
