set(sources
    weights.c
    bake/bake.cpp bake/footprints.cpp bake/outlines.cpp bake/output.cpp bake/regions.cpp bake/slabs.cpp bake/tiles.cpp
    bake/voxels.cpp
    csv/agent_columns.c csv/agent_file.c csv/agent_ids.c csv/agent_meaning.c csv/demonstrations.c
    csv/header.c csv/instants.c csv/numbered_columns.c csv/records.c csv/table.c
    geo/gdal.c geo/georeference.c geo/overlay.c geo/projection.c
    scene/breed.c scene/digests.c scene/dogs.c scene/entering.c scene/flocks.c scene/gates.c
    scene/geometry.c scene/ground.c scene/groups.c scene/names.c scene/people.c scene/places.c
    scene/reachability.c scene/resume.c scene/scene.c scene/site.c
    scene/distributions.c scene/goals.c scene/journeys.c scene/measure.c scene/off_ground.c
    scene/slips.c scene/terrain.c scene/timetable.c
    terrain/asc.c terrain/dataset.c terrain/drawing.c terrain/dxf.c terrain/ears.c terrain/formats.c
    terrain/geojson.c terrain/geometries.c terrain/geotiff.c terrain/heights.c terrain/kml.c
    terrain/layers.c terrain/level.c terrain/map.c terrain/merging.c terrain/navmesh.c terrain/obj.c
    terrain/osm.c terrain/osm_elements.c terrain/placing.c terrain/png.c terrain/raster_units.c
    terrain/shapes.c terrain/tokenizer.c terrain/wkt.c
    text/decimal.cpp text/library.c text/lookalikes.c text/marks.c text/source.c text/spelling.c
    yaml/change.c yaml/document.c yaml/load.c)

set(libraries csv icui18n icuuc jansson png Recast yaml)

drove_find(meshoptimizer meshoptimizer.h libmeshoptimizer-dev "glTF levels" OPTIONAL)
drove_find(draco draco/compression/decode.h libdraco-dev "glTF levels" OPTIONAL)
drove_find(tinygltf tiny_gltf.h libtinygltf-dev "glTF levels" OPTIONAL HEADER_ONLY)
drove_find(nlohmann nlohmann/json.hpp nlohmann-json3-dev "glTF levels" OPTIONAL HEADER_ONLY)
if(TARGET found::meshoptimizer AND TARGET found::draco AND TARGET found::tinygltf
   AND TARGET found::nlohmann)
    list(APPEND sources terrain/gltf.c
        gltf/accessors.cpp gltf/document.cpp gltf/nodes.cpp gltf/packing.cpp gltf/tinygltf.cpp)
    list(APPEND libraries draco meshoptimizer) # tinygltf is compiled in, without its pictures
    set(headers found::tinygltf found::nlohmann)
else()
    list(APPEND sources terrain/no_gltf.c)
endif()

# Optional, and loaded at run time, so nothing links to it.
find_path(DROVE_ASSIMP_INCLUDE assimp/scene.h)
if(DROVE_ASSIMP_INCLUDE)
    set_source_files_properties(terrain/fbx.c PROPERTIES INCLUDE_DIRECTORIES ${DROVE_ASSIMP_INCLUDE})
    list(APPEND sources terrain/fbx.c)
else()
    message(STATUS "drove: without Assimp (libassimp-dev), FBX levels cannot be read")
    list(APPEND sources terrain/no_fbx.c)
endif()

drove_add_libraries(io ..)
target_sources(drove_io_shared PRIVATE ../sheep/parameters.c) # a hidden copy, as of the helpers
target_link_libraries(drove_io PUBLIC drove::sim)
target_link_libraries(drove_io_shared PUBLIC drove::sim_shared)

# Installed, it names these and does not look for them, so a host of the kernel alone needs none.
list(TRANSFORM libraries PREPEND found:: OUTPUT_VARIABLE found)
foreach(target drove_io drove_io_shared)
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${found};${headers}>" ${CMAKE_DL_LIBS} pthread)
endforeach()
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
list(APPEND libraries ${cxx_runtime})
target_link_libraries(drove_io INTERFACE "$<INSTALL_INTERFACE:${libraries}>")
set(DROVE_IO_LIBRARIES ${libraries} ${CMAKE_DL_LIBS} pthread PARENT_SCOPE)

if(CMAKE_SYSTEM_NAME STREQUAL Linux) # or it would export the C++ library's templates
    target_link_options(drove_io_shared PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
