#include "io/text/source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

const Source *drove_source_describe(const Source *source, size_t line, const char *format, ...) {
    if (!source->error) return source;
    enum { NAME_BYTES = 200 };
    source->error->fault = DROVE_FAULT_OTHER;
    source->error->after_name = 0;
    source->error->index = 0;
    char *message = source->error->message;
    size_t size = sizeof source->error->message;
    size_t name_length = strlen(source->name);
    /* The end of a long path tells more than its start, and the cause needs room too. */
    const char *name = source->name + (name_length > NAME_BYTES ? name_length - NAME_BYTES : 0);
    size_t used = (size_t)(line ? snprintf(message, size, "%s:%zu: ", name, line)
                                : snprintf(message, size, "%s: ", name));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, size - used, format, arguments);
    va_end(arguments);
    /* Text quoted from the file must not break the line or steer the terminal. */
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ') *at = ' ';
    return source;
}

void drove_source_warn(const Source *source, Buffer *warnings, size_t line, const char *format,
                       ...) {
    drove_error cause;
    drove_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    drove_source_describe(&(Source){.name = source->name, .error = &warning}, line, "%s",
                          cause.message);
    buffer_append(warnings, &warning, sizeof warning);
}

static drove_status reject_size(const Source *source) {
    return source_reject(source, 0, "it is over the limit of %zu GiB", MAX_FILE_BYTES >> 30);
}

static drove_status read_all(Source *source, FILE *file) {
    enum { CHUNK = 1 << 16 };
    Buffer *text = &source->text;
    struct stat info = {0};
    if (fstat(fileno(file), &info) == 0 && (uint64_t)info.st_size > MAX_FILE_BYTES)
        return reject_size(source);
    if (!buffer_expect(text, (size_t)info.st_size + CHUNK)) return source_out_of_memory(source);
    for (size_t got = CHUNK; got == CHUNK; text->length += got) {
        if (!buffer_reserve(text, CHUNK)) return source_out_of_memory(source);
        got = fread(text->bytes + text->length, 1, CHUNK, file);
        if (text->length + got > MAX_FILE_BYTES) return reject_size(source);
    }
    return ferror(file) ? source_reject(source, 0, "cannot read it: %s", strerror(errno))
                        : DROVE_OK;
}

static bool starts_with(const Buffer *text, const char *bytes) {
    return text->length >= strlen(bytes) && !memcmp(text->bytes, bytes, strlen(bytes));
}

/* NULL unless ICU finds UTF-16 or UTF-32. Narrow text stays as it is, so ids keep their bytes. */
static UConverter *wide_decoder(const Buffer *text, UErrorCode *status) {
    enum { SAMPLE = 4096, MIN_CONFIDENCE = 25 };
    UCharsetDetector *detector = ucsdet_open(status);
    ucsdet_setText(detector, text->bytes, text->length < SAMPLE ? (int32_t)text->length : SAMPLE,
                   status);
    const UCharsetMatch *match = ucsdet_detect(detector, status);
    const char *name = match && ucsdet_getConfidence(match, status) > MIN_CONFIDENCE
                           ? ucsdet_getName(match, status)
                           : "";
    UConverter *decoder =
        !strncmp(name, "UTF-16", 6) || !strncmp(name, "UTF-32", 6) ? ucnv_open(name, status) : NULL;
    ucsdet_close(detector);
    return decoder;
}

static drove_status decode(Source *source) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *decoder = wide_decoder(&source->text, &status);
    if (!decoder) return DROVE_OK;
    Buffer narrow = {0};
    if (source->text.length > INT32_MAX / 2 ||
        !buffer_reserve(&narrow, source->text.length / 2 * 3)) {
        ucnv_close(decoder);
        return source_out_of_memory(source);
    }
    ucnv_setToUCallBack(decoder, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    narrow.length =
        (size_t)ucnv_toAlgorithmic(UCNV_UTF8, decoder, narrow.bytes, (int32_t)narrow.capacity,
                                   source->text.bytes, (int32_t)source->text.length, &status);
    ucnv_close(decoder);
    free(source->text.bytes);
    source->text = narrow;
    return U_SUCCESS(status)
               ? DROVE_OK
               : source_reject(source, 0,
                               "it starts as UTF-16 or UTF-32 but is damaged or cut off");
}

/* A carriage return goes if a line feed follows it, and otherwise becomes one. */
static void drop_carriage_returns(Buffer *text, size_t skipped) {
    const char *end = text->bytes + text->length;
    char *to = text->bytes;
    for (const char *from = text->bytes + skipped; from < end;) {
        const char *mark = memchr(from, '\r', (size_t)(end - from));
        size_t run = (size_t)((mark ? mark : end) - from);
        if (to != from) memmove(to, from, run);
        to += run;
        from += run + (mark != NULL);
        if (mark && (from == end || *from != '\n')) *to++ = '\n';
    }
    text->length = (size_t)(to - text->bytes);
}

size_t drove_line_at(const char *text, const char *at) {
    size_t line = 1;
    for (; text < at; text++) line += *text == '\n';
    return line;
}

static drove_status normalise_newlines(Source *source) {
    Buffer *text = &source->text;
    if (starts_with(text, "PK\3\4") || starts_with(text, "\xd0\xcf\x11\xe0"))
        return source_reject(
            source, 0, "it is a workbook or an archive, not text: unpack it, or export it as CSV");
    drop_carriage_returns(text, starts_with(text, "\xef\xbb\xbf") ? 3 : 0);
    const char *nul = memchr(text->bytes, '\0', text->length);
    if (nul)
        return source_reject(source, drove_line_at(text->bytes, nul),
                             "a NUL byte: this is not a text file");
    if (text->length && text->bytes[text->length - 1] != '\n' && !buffer_append(text, "\n", 1))
        return source_out_of_memory(source);
    return DROVE_OK;
}

drove_status drove_source_open_binary(Source *source, const char *path, drove_error *error) {
    bool piped = !strcmp(path, "-");
    *source = (Source){.name = piped ? "standard input" : path, .error = error};
    FILE *file = piped ? stdin : fopen(path, "rb");
    if (!file) return source_reject(source, 0, "cannot open it: %s", strerror(errno));
    drove_status status = read_all(source, file);
    if (!piped) fclose(file);
    return status;
}

drove_status drove_source_open(Source *source, const char *path, drove_error *error) {
    drove_status status = drove_source_open_binary(source, path, error);
    if (status == DROVE_OK) status = decode(source);
    return status == DROVE_OK ? normalise_newlines(source) : status;
}

drove_status drove_source_from_text(Source *source, const char *name, const char *text,
                                    drove_error *error) {
    *source = (Source){.name = name, .error = error};
    if (!buffer_append(&source->text, text, strlen(text) + 1)) return source_out_of_memory(source);
    source->text.length--;
    return normalise_newlines(source);
}

drove_status drove_source_from_bytes(Source *source, const char *bytes, size_t length) {
    if (!length) return source_reject(source, 0, "it is empty");
    if (!buffer_append(&source->text, bytes, length)) return source_out_of_memory(source);
    drove_status status = decode(source);
    return status == DROVE_OK ? normalise_newlines(source) : status;
}

void drove_source_close(Source *source) {
    free(source->text.bytes);
    source->text = (Buffer){0};
}

char *drove_path_beside(const char *other, const char *name) {
    const char *slash = strrchr(other, '/');
    int folder = *name == '/' || !slash ? 0 : (int)(slash + 1 - other);
    size_t size = (size_t)folder + strlen(name) + 1;
    char *path = malloc(size);
    if (path) snprintf(path, size, "%.*s%s", folder, other, name);
    return path;
}
