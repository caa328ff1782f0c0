# How the kernel and the simulation are built: static and shared, with a file per instruction set.

# Only a path's own file gets its flags, so the rest of a library runs on any processor.
macro(add_path name gnu_flags msvc_flags)
    list(APPEND sources paths/${name}.c)
    if(MSVC)
        set_source_files_properties(paths/${name}.c PROPERTIES COMPILE_OPTIONS "${msvc_flags}")
    else()
        set_source_files_properties(paths/${name}.c PROPERTIES COMPILE_OPTIONS "${gnu_flags}")
    endif()
endmacro()

# Adds the folder's paths/*.c to `sources`, and sets `paths` to the macro that says which.
macro(drove_add_paths)
    list(APPEND sources paths/scalar.c)
    if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
        set(paths DROVE_X86_PATHS)
        if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
            # On Windows gcc spills wide vectors as if the stack were aligned for them (bug 54412).
            add_compile_options(-Wa,-muse-unaligned-vector-move)
        endif()
        add_path(avx2 "-mavx2;-mfma" /arch:AVX2)
        add_path(avx512 "-mavx512f;-mfma" /arch:AVX512)
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
        set(paths DROVE_ARM_PATHS)
        add_path(neon "" "")
    endif()
endmacro()

# Helpers that know nothing of flocks. Each shared library holds a hidden copy.
set(DROVE_COMMON ${PROJECT_SOURCE_DIR}/kernel/common)
set(DROVE_BASE_SOURCES clock.c errors.c float_mode.c memory.c sized.c views.c)
list(TRANSFORM DROVE_BASE_SOURCES PREPEND ${DROVE_COMMON}/base/)

# Makes drove::<name> and drove::<name>_shared from `sources` and `paths`.
function(drove_add_libraries name)
    add_library(drove_${name} STATIC ${sources})
    add_library(drove_${name}_shared SHARED ${sources})
    foreach(kind ${name} ${name}_shared)
        add_library(drove::${kind} ALIAS drove_${kind})
        set_target_properties(drove_${kind} PROPERTIES
            EXPORT_NAME ${kind} OUTPUT_NAME drove-${name}
            C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
        target_include_directories(drove_${kind} PRIVATE . ${DROVE_COMMON} PUBLIC
            $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
        target_compile_definitions(drove_${kind} PRIVATE
            DROVE_VERSION="${PROJECT_VERSION}" ${paths})
        if(UNIX)
            target_link_libraries(drove_${kind} PRIVATE m)
        endif()
    endforeach()
    target_sources(drove_${name}_shared PRIVATE ${DROVE_BASE_SOURCES})
    target_compile_definitions(drove_${name}_shared PRIVATE DROVE_BUILDING_SHARED)
    # The soname stays at 0 for as long as old programs keep working, which is meant to be always.
    set_target_properties(drove_${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(MSVC) # where the import library would overwrite the static one
        set_target_properties(drove_${name} PROPERTIES OUTPUT_NAME drove-${name}-static)
    endif()
    # A host that builds drove as part of itself gets only what it links.
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT DROVE_INSTALL)
        set_target_properties(drove_${name} drove_${name}_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()
