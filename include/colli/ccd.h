/** @file
 * Continuous collision of triangles' parts: a vertex against a face, and an edge against an edge,
 * while each of the four points moves in its own straight line.
 *
 * No contact is ever missed, and none is reported late, whatever the input: parallel, coplanar and
 * collapsed parts included. The price is a rare false alarm, for a miss by a rounding error.
 *
 * `from` and `to` are the four points at times 0 and 1, packed: the vertex and then the face's
 * corners, or one edge's ends and then the other's. A contact is a distance of `gap` or less, which
 * may be zero. The answer is ::COLLI_MISS, ::COLLI_HIT, or ::COLLI_INSIDE for a contact at time 0.
 * The output may be null.
 */
#ifndef COLLI_CCD_H
#define COLLI_CCD_H

#include "math.h"

/** Tests a vertex against a face. `from` and `to` are 12 floats each. The hit's fraction is rounded
 * down. Its point is on the face, its normal points toward the vertex, and its distance is the gap
 * at that time. */
COLLI_API colli_status colli_ccd_vertex_face(const void *from, const void *to, float gap,
                                             colli_hit *hit);

/** Tests an edge against an edge. The hit's point is on the second edge, and its normal points
 * toward the first. */
COLLI_API colli_status colli_ccd_edge_edge(const void *from, const void *to, float gap,
                                           colli_hit *hit);

/** As colli_ccd_vertex_face(), for doubles. Rounding them to floats could lose a contact. */
COLLI_API colli_status colli_ccd_vertex_face_double(const double from[12], const double to[12],
                                                    double gap, double *time);

/** As colli_ccd_edge_edge(), for doubles. */
COLLI_API colli_status colli_ccd_edge_edge_double(const double from[12], const double to[12],
                                                  double gap, double *time);

#endif
