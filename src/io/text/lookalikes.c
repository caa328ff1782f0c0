#include "io/text/lookalikes.h"

#include <stdio.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

static const char *what_it_is(UChar32 letter) {
    if (letter < 0x80) return NULL;
    if (letter == 0xa0 || letter == 0x202f || letter == 0x2007) return "a non-breaking space";
    if (u_isUWhiteSpace(letter)) return "an unusual space";
    if (u_charType(letter) == U_FORMAT_CHAR) return "an invisible character";
    if (u_hasBinaryProperty(letter, UCHAR_DASH)) return "a typographic dash";
    if (u_hasBinaryProperty(letter, UCHAR_QUOTATION_MARK)) return "a typographic quote";
    return letter > 0xff00 && letter < 0xff5f ? "a full-width character" : NULL;
}

static Lookalike describe(const char *text, int32_t at, size_t line, UChar32 letter) {
    enum { MAX_WORD = 30 };
    int32_t word = at;
    while (word > 0 && at - word < MAX_WORD && text[word - 1] > ' ') word--;
    Lookalike found;
    snprintf(found.remark, sizeof found.remark,
             "; line %zu has %s (U+%04X)%s%.*s%s, so retype that", line, what_it_is(letter),
             (unsigned)letter, word < at ? " after '" : "", (int)(at - word), text + word,
             word < at ? "'" : "");
    return found;
}

Lookalike drove_find_lookalike(const Source *source) {
    const uint8_t *text = (const void *)source->text.bytes;
    int32_t length = source->text.length < INT32_MAX ? (int32_t)source->text.length : INT32_MAX;
    bool in_comment = false;
    size_t line = 1;
    for (int32_t at = 0, next = 0; at < length; at = next) {
        UChar32 letter;
        U8_NEXT(text, next, length, letter);
        line += letter == '\n';
        in_comment =
            letter != '\n' && (in_comment || (letter == '#' && (at == 0 || text[at - 1] <= ' ')));
        if (!in_comment && what_it_is(letter))
            return describe(source->text.bytes, at, line, letter);
    }
    return (Lookalike){""};
}

void drove_blame_lookalike(const Lookalike *lookalike, drove_error *error) {
    if (!error) return;
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s", lookalike->remark);
}
