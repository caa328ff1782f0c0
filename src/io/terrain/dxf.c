/* DXF floor plans, through GDAL. */
#include "io/terrain/dataset.h"
#include "io/terrain/drawing.h"
#include "io/terrain/tokenizer.h"

#include <stdio.h>

static const DatasetKind dxf = {"DXF", {"DXF"}, .flags = GDAL_VECTOR};

/* The value of one of the header's variables; empty if it has none. */
static Tokenizer header_value(const Source *source, const char *name) {
    Tokenizer tokens = drove_tokenizer_of(source);
    while (drove_next_token_anywhere(&tokens) && strcmp(tokens.token, name) != 0)
        if (!strcmp(tokens.token, "ENDSEC")) return (Tokenizer){0};
    drove_next_token_anywhere(&tokens); /* the group's code */
    drove_next_token_anywhere(&tokens);
    return tokens;
}

/* In m; 0 if it gives none, and NaN if it is none that a plan is drawn in. */
static double stated_unit(const Source *source) {
    static const double metres[] = {
        [1] = 0.0254, [2] = 0.3048,  [4] = 0.001, [5] = 0.01,          [6] = 1,
        [7] = 1000,   [10] = 0.9144, [14] = 0.1,  [21] = 1200.0 / 3937};
    Tokenizer value = header_value(source, "$INSUNITS");
    unsigned long code = strtoul(value.token, NULL, 10);
    if (code == 0) return 0;
    return code < sizeof metres / sizeof metres[0] && metres[code] > 0 ? metres[code] : NAN;
}

static bool note_if_among(const Names *names, const char *layer, uint64_t *found) {
    if (is_among(names, layer)) *found |= (uint64_t)1 << place_in(names, layer);
    return is_among(names, layer);
}

/* GDAL gives a clear colour, such as c:#ffffff00, to what is frozen, switched off or invisible. */
static bool is_hidden(const Gdal *gdal, void *feature) {
    const char *style = gdal->OGR_F_GetStyleString(feature);
    const char *colour = style ? strstr(style, "c:#") : NULL;
    return colour && strspn(colour + 3, "0123456789abcdefABCDEF") == 8 &&
           !strncmp(colour + 9, "00", 2);
}

static void add_feature(Drawing *drawing, void *feature) {
    const Gdal *gdal = drawing->geometries.gdal;
    const TerrainOptions *options = &drawing->geometries.terrain->options;
    void *geometry = gdal->OGR_F_GetGeometryRef(feature);
    if (!geometry || *drove_field_of(gdal, feature, "PaperSpace") == '1') return;
    const char *layer = drove_field_of(gdal, feature, "Layer");
    size_t used = strlen(drawing->layers);
    if (!strstr(drawing->layers, layer))
        snprintf(drawing->layers + used, sizeof drawing->layers - used, "%s%s", used ? ", " : "",
                 layer);
    bool is_obstacle = note_if_among(&options->obstacles, layer, &drawing->found_obstacles);
    bool is_ground = note_if_among(&options->layers, layer, &drawing->found_layers);
    if (is_obstacle || is_ground || (!options->layers.count && !is_hidden(gdal, feature)))
        drove_add_entity(drawing, geometry, layer, is_obstacle);
}

static drove_status check_layers(const Drawing *drawing, const Names *names, uint64_t found) {
    for (size_t n = 0; n < names->count; n++)
        if (!(found >> place_in(names, names->list[n]) & 1))
            return source_reject(drawing->geometries.source, 0,
                                 "nothing is drawn on a layer '%.60s'; the choices are %s",
                                 names->list[n], drawing->layers);
    return DROVE_OK;
}

static drove_status read_entities(Drawing *drawing) {
    const Gdal *gdal = drawing->geometries.gdal;
    const Source *source = drawing->geometries.source;
    const TerrainOptions *options = &drawing->geometries.terrain->options;
    /* From AutoCAD 2007 on it is UTF-8, whatever code page it names. */
    Tokenizer version = header_value(source, "$ACADVER");
    gdal->CPLSetThreadLocalConfigOption("DXF_ENCODING",
                                        strcmp(version.token, "AC1021") >= 0 ? "UTF-8" : NULL);
    void *dataset =
        drove_open_text(gdal, source, "plan.dxf", source->text.bytes, source->text.length, &dxf);
    gdal->CPLSetThreadLocalConfigOption("DXF_ENCODING", NULL);
    if (!dataset) return DROVE_BAD_INPUT;
    void *entities = gdal->GDALDatasetGetLayer(dataset, 0);
    char failure[300] = "";
    for (void *feature = entities; feature && !*failure;) {
        feature = gdal->OGR_L_GetNextFeature(entities);
        const char *cause = drove_gdal_failure();
        if (cause) snprintf(failure, sizeof failure, "%s", cause);
        if (feature) add_feature(drawing, feature);
        if (feature) gdal->OGR_F_Destroy(feature);
        drove_gdal_failure(); /* an outline with no area is simply left out */
    }
    gdal->GDALClose(dataset);
    if (*failure) return drove_reject_dataset(source, &dxf, failure);
    drove_status status = check_layers(drawing, &options->layers, drawing->found_layers);
    if (status != DROVE_OK) return status;
    return check_layers(drawing, &options->obstacles, drawing->found_obstacles);
}

static drove_status read_drawing(const Source *source, Terrain *terrain) {
    const double decimetre = 0.1; /* no map's system is in that or less */
    TerrainOptions *options = &terrain->options;
    bool is_overruled = options->scale != 1 || options->units != DROVE_GUESS_UNITS;
    double unit = is_overruled ? 0 : stated_unit(source);
    if (options->crs && !(unit <= decimetre)) unit = 0;
    if (isnan(unit))
        return source_reject(source, 0, "its $INSUNITS is no usual unit; give a 'scale'");
    Drawing drawing = {.unit = unit > 0 ? unit : options->crs ? 1 : options->scale};
    if (!drove_begin_geometries(&drawing.geometries, source, terrain)) return DROVE_BAD_INPUT;
    const Gdal *gdal = drawing.geometries.gdal;
    drawing.obstacles = gdal->OGR_G_CreateGeometry(WKB_POLYGONS);
    drawing.fences = gdal->OGR_G_CreateGeometry(WKB_LINES);
    drawing.open_lines = gdal->OGR_G_CreateGeometry(WKB_LINES);
    drove_status status = read_entities(&drawing);
    if (status == DROVE_OK)
        status = drove_make_drawn_fields(&drawing, !is_overruled && !options->crs);
    drove_free_drawing(&drawing);
    if (!options->crs) options->scale = 1; /* it is in metres by now */
    options->units = DROVE_METRES;
    drawing.geometries.outlines.are_merged = terrain->has_merged_outlines = true;
    return drove_end_geometries(&drawing.geometries, status);
}

/* GDAL would take them for a part of each name. */
static void drop_trailing_blanks(Buffer *text) {
    size_t kept = 0;
    for (size_t at = 0; at < text->length; at++) {
        while (text->bytes[at] == '\n' && kept && strchr(" \t", text->bytes[kept - 1])) kept--;
        text->bytes[kept++] = text->bytes[at];
    }
    text->length = kept;
}

/* GDAL would give their arrows and lines as if they were walls. It passes over a kind of entity
 * that it does not know, so their names are spoilt. */
static void hide_annotations(Buffer *text) {
    static const char *const kinds[] = {"DIMENSION", "ARC_DIMENSION", "LEADER", "MLEADER",
                                        "MULTILEADER"};
    for (size_t code = 0, value; code < text->length; code = after_line(text, value)) {
        value = after_line(text, code);
        if (value == text->length) return;
        const char *digits = text->bytes + code + strspn(text->bytes + code, " ");
        char *name = text->bytes + value;
        size_t length = strcspn(name, " \n");
        for (size_t k = 0; *digits == '0' && k < sizeof kinds / sizeof kinds[0]; k++)
            if (length == strlen(kinds[k]) && !strncmp(name, kinds[k], length)) *name = '_';
    }
}

drove_status drove_read_dxf(const Source *source, Terrain *terrain) {
    static const char binary[] = "AutoCAD Binary DXF";
    if (source->text.length > sizeof binary && !memcmp(source->text.bytes, binary, strlen(binary)))
        return source_reject(source, 0, "it is binary DXF; save it as ASCII DXF");
    Source text = {.name = source->name, .error = source->error};
    drove_status status = drove_source_from_bytes(&text, source->text.bytes, source->text.length);
    if (status == DROVE_OK) {
        drop_trailing_blanks(&text.text);
        hide_annotations(&text.text);
        status = read_drawing(&text, terrain);
    }
    drove_source_close(&text);
    return status;
}
