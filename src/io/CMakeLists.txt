find_package(Iconv REQUIRED)
add_library(drove_io STATIC
    weights.c
    csv/agent_file.c csv/demonstrations.c csv/header.c csv/records.c csv/table.c
    scene/breed.c scene/dogs.c scene/entering.c scene/flocks.c scene/gates.c scene/geometry.c
    scene/ground.c scene/groups.c scene/names.c scene/people.c scene/scene.c scene/terrain.c
    terrain/asc.c terrain/bake.cpp terrain/ears.c terrain/formats.c terrain/geojson.c
    terrain/heights.c terrain/map.c terrain/obj.c terrain/png.c terrain/projection.c
    terrain/shapes.c terrain/tokenizer.c
    text/decimal.c text/marks.c text/source.c text/spelling.c
    yaml/document.c yaml/load.c)
add_library(drove::io ALIAS drove_io)
target_include_directories(drove_io PRIVATE .. ${DROVE_COMMON})
target_link_libraries(drove_io PUBLIC drove::sim
    PRIVATE Iconv::Iconv found::csv found::jansson found::png found::Recast found::yaml m)
