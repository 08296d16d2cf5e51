#include "tools/svg/file.h"
#include "base/text.h"

/* ---- Text ---- */

/** The length of the character at @p text, or 0 if XML does not allow it. */
static int character_bytes(const char *text)
{
    unsigned code;
    const int length = ww_utf8_length(text, &code);
    return length && code >= ' ' && code != 0xfffe && code != 0xffff ? length : 0;
}

/** Writes @p text as XML. A byte that is not valid UTF-8, or is a control code, becomes `?`. */
static void escape(FILE *out, const char *text)
{
    while (*text) {
        const int bytes = character_bytes(text);
        if (*text == '&' || *text == '<' || *text == '>')
            fputs(*text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;", out);
        else if (bytes)
            fwrite(text, 1, (size_t)bytes, out);
        else
            fputc('?', out);
        text += bytes ? bytes : 1;
    }
}

void sim_svg_text(FILE *out, const char *classes, int x, int y, const char *text)
{
    fprintf(out, "<text class=\"%s\" x=\"%d\" y=\"%d\">", classes, x, y);
    escape(out, text);
    fputs("</text>\n", out);
}

void sim_svg_line(FILE *out, const char *classes, int x1, int y1, int x2, int y2)
{
    fprintf(out, "<path class=\"%s\" d=\"M%d %dL%d %d\"/>\n", classes, x1, y1, x2, y2);
}

/* ---- The frame ---- */

struct palette {
    const char *paper, *ink, *faint_ink, *rule, *box, *accent, *accent_box;
};

static const struct palette light = {"#ffffff", "#1b2430", "#566170", "#c3cad4",
                                     "#f4f6f9", "#0b5fc2", "#dcebfd"};
static const struct palette dark = {"#171b21", "#eef1f5", "#a5afbd", "#46505e",
                                    "#242b35", "#7ab8ff", "#1a3a5f"};

/* Every rule starts at the root's class, so that none leaks into a page that inlines the file. */
static const char shapes_style[] =
    ".flow text{font:13px system-ui,'Segoe UI',Helvetica,Arial,sans-serif}\n"
    ".flow .title{font-size:18px;font-weight:700}.flow .cause{font-weight:700}\n"
    ".flow .small{font-size:11px}.flow .middle{text-anchor:middle}.flow .end{text-anchor:end}\n"
    ".flow .value,.flow .code{font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',"
    "monospace}\n"
    ".flow .value{font-size:15px;text-anchor:middle}.flow .code{font-size:11px;white-space:pre}\n"
    ".flow .arrow{fill:none;stroke-width:1.5}.flow .thin{stroke-width:.9}.flow .pale{opacity:.7}\n"
    ".flow .box.reader{stroke-width:1.8}.flow .kept{stroke-dasharray:3 3}\n"
    ".flow .barrier{stroke-width:1.4;stroke-dasharray:9 4}.flow .warp{stroke-dasharray:2 4}\n"
    ".flow .value.result{font-weight:700}.flow .halo{paint-order:stroke;stroke-width:4}\n";

static void write_colours(FILE *out, const struct palette *colours)
{
    fprintf(out, ".flow .paper{fill:%s}.flow text{fill:%s}.flow text.faint{fill:%s}\n",
            colours->paper, colours->ink, colours->faint_ink);
    fprintf(out, ".flow .halo{stroke:%s}\n", colours->paper);
    fprintf(out, ".flow .rule{stroke:%s}.flow .barrier{stroke:%s}\n", colours->rule,
            colours->faint_ink);
    fprintf(out, ".flow .box{fill:%s;stroke:%s}.flow .box.kept{fill:%s}\n", colours->box,
            colours->faint_ink, colours->paper);
    fprintf(out, ".flow .box.reader{fill:%s;stroke:%s}\n", colours->accent_box, colours->accent);
    fprintf(out, ".flow .arrow{stroke:%s}.flow .tip,.flow text.cause{fill:%s}\n", colours->accent,
            colours->accent);
    fprintf(out, ".flow .box.result{fill:%s;stroke:%s}.flow text.result{fill:%s}\n", colours->ink,
            colours->ink, colours->paper);
}

void sim_svg_begin(FILE *out, const char *title, const char *description, int width, int height)
{
    // With a viewBox and no size of its own, it takes the width that it is given.
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"flow\" role=\"img\" "
            "viewBox=\"0 0 %d %d\">\n<title>",
            width, height);
    escape(out, title);
    fputs("</title>\n<desc>", out);
    escape(out, description);
    fprintf(out, "</desc>\n<style>\n%s", shapes_style);
    write_colours(out, &light);
    fputs("@media (prefers-color-scheme:dark){\n", out);
    write_colours(out, &dark);
    fputs("}\n</style>\n"
          "<defs><marker id=\"flow-tip\" viewBox=\"0 0 8 8\" refX=\"2\" refY=\"4\" "
          "markerWidth=\"5\" markerHeight=\"5\" orient=\"auto\">"
          "<path class=\"tip\" d=\"M0 .5L8 4L0 7.5z\"/></marker></defs>\n",
          out);
    // Its own paper keeps it legible on a page whose theme is not the system's.
    fprintf(out, "<rect class=\"paper\" width=\"%d\" height=\"%d\" rx=\"8\"/>\n", width, height);
}
