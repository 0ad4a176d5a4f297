#include "output/svg.h"

#include "output/quote.h"
#include "util/arithmetic.h"

#include <string.h>

void svg_open(unsigned width, unsigned height, const char *title, const char *subtitle)
{
    /* Generous widths of a character, so that a caption is never cut off. */
    wide caption = larger((wide)strlen(title) * 9, (wide)strlen(subtitle) * 7);
    width = (unsigned)larger(width, caption + (wide)2 * SVG_MARGIN);
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u "
           "%u\" "
           "font-family=\"sans-serif\" font-size=\"12\" fill=\"" SVG_INK "\">\n<title>",
           width, height, width, height);
    put_xml(stdout, title);
    puts("</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>");
    puts("<g font-size=\"14\" font-weight=\"bold\">");
    svg_text(SVG_MARGIN, SVG_MARGIN + 8, "start", title);
    puts("</g>");
    svg_text(SVG_MARGIN, SVG_MARGIN + 8 + SVG_LINE, "start", subtitle);
}

void svg_text(double x, double y, const char *anchor, const char *text)
{
    printf("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    put_xml(stdout, text);
    puts("</text>");
}

void svg_close(void)
{
    puts("</svg>");
}
