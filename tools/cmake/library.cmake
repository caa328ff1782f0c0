# How the kernel and the simulation are built: static and shared.

# Helpers that know nothing of flocks. Each shared library holds a hidden copy.
set(DROVE_BASE_SOURCES clock.c cpu_quota.c errors.c float_mode.c huge_pages.c memory.c
    origin_sample.c sized.c snapshot.c views.c)
list(TRANSFORM DROVE_BASE_SOURCES PREPEND ${DROVE_COMMON}/base/)

# Makes drove::<name> and drove::<name>_shared from `sources`. Any further argument is the folder of
# its headers, if that is not this one.
function(drove_add_libraries name)
    get_filename_component(root ./${ARGN} ABSOLUTE)
    # The vectorised code is slow to compile and exports nothing, so the two share its objects.
    set(vectorised ${sources})
    list(FILTER vectorised INCLUDE REGEX "/isa/[^/]*_[23]d[^/]*$")
    if(vectorised)
        list(REMOVE_ITEM sources ${vectorised})
        add_library(drove_${name}_vectorised OBJECT EXCLUDE_FROM_ALL ${vectorised})
        set_target_properties(drove_${name}_vectorised PROPERTIES
            C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
        target_include_directories(drove_${name}_vectorised PRIVATE
            . ${DROVE_COMMON} include ${DROVE_COMMON}/../include)
        list(APPEND sources $<TARGET_OBJECTS:drove_${name}_vectorised>)
    endif()

    add_library(drove_${name} STATIC ${sources})
    add_library(drove_${name}_shared SHARED ${sources})
    foreach(kind ${name} ${name}_shared)
        add_library(drove::${kind} ALIAS drove_${kind})
        set_target_properties(drove_${kind} PROPERTIES
            EXPORT_NAME ${kind} OUTPUT_NAME drove-${name}
            C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
        target_include_directories(drove_${kind} PRIVATE ${root} ${DROVE_COMMON} PUBLIC
            $<BUILD_INTERFACE:${root}/include>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
        target_compile_definitions(drove_${kind} PRIVATE DROVE_VERSION="${PROJECT_VERSION}")
        if(UNIX)
            target_link_libraries(drove_${kind} PRIVATE m)
        endif()
    endforeach()
    target_sources(drove_${name}_shared PRIVATE ${DROVE_BASE_SOURCES})
    target_compile_definitions(drove_${name}_shared PRIVATE DROVE_BUILDING_SHARED)
    if(SKBUILD) # A wheel holds no links, and its copies must not be taken for the system's.
        set_target_properties(drove_${name}_shared PROPERTIES OUTPUT_NAME drove-python-${name})
    else() # Raise the soname whenever a public struct or function changes.
        set_target_properties(drove_${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
    endif()
    if(UNIX AND NOT APPLE) # so that each finds the others beside itself, under any prefix
        set_target_properties(drove_${name}_shared PROPERTIES INSTALL_RPATH $ORIGIN)
    endif()
    if(MSVC) # where the import library would overwrite the static one
        set_target_properties(drove_${name} PROPERTIES OUTPUT_NAME drove-${name}-static)
    endif()
    # A host that builds drove as part of itself gets only what it links.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT DROVE_INSTALL)
        set_target_properties(drove_${name} drove_${name}_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()
