/* The few SVG elements that the figures share. */
#ifndef OUTPUT_SVG_H
#define OUTPUT_SVG_H

#include <stddef.h>

#define SVG_INK "#1f2933"
#define SVG_FAINT "#cbd2d9"
#define SVG_BLUE "#2f6fb0"
#define SVG_RED "#c62828"

enum { SVG_MARGIN = 16, SVG_LINE = 18 };

/* Opens the figure, and writes its caption: a title, and a line below it. */
void svg_open(unsigned width, unsigned height, const char *title, const char *subtitle);
/* `anchor` is "start", "middle" or "end". */
void svg_text(double x, double y, const char *anchor, const char *text);
void svg_close(void);

#endif
