set(sources
    storage.c
    grid/bin.c grid/exchange.c grid/radix_sort.c
    host/agents.c host/create.c host/errors.c host/handles.c host/inspect.c host/origin.c
    host/profiles.c host/query.c host/sized.c host/steering.c host/transfer.c host/validate.c
    host/views.c
    paths/dispatch.c paths/scalar.c
    platform/cpu_features.c platform/cpu_quota.c platform/float_mode.c platform/memory.c
    platform/stopwatch.c platform/team.c
    step/budget.c step/quadtree.c step/step.c)

# Only a path's own file gets its flags, so the rest of the library runs on any processor.
macro(add_path name gnu_flags msvc_flags)
    list(APPEND sources paths/${name}.c)
    if(MSVC)
        set_source_files_properties(paths/${name}.c PROPERTIES COMPILE_OPTIONS "${msvc_flags}")
    else()
        set_source_files_properties(paths/${name}.c PROPERTIES COMPILE_OPTIONS "${gnu_flags}")
    endif()
endmacro()

if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(paths DROVE_X86_PATHS)
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
        # On Windows gcc spills wide vectors as if the stack were aligned for them (its bug 54412).
        add_compile_options(-Wa,-muse-unaligned-vector-move)
    endif()
    add_path(avx2 "-mavx2;-mfma" /arch:AVX2)
    add_path(avx512 "-mavx512f;-mfma" /arch:AVX512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(paths DROVE_ARM_PATHS)
    add_path(neon "" "")
endif()

# Any compiler finds gcc's runtime by name, on any machine. Others need their path.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    set(openmp_runtime ${OpenMP_C_LIB_NAMES})
else()
    set(openmp_runtime ${OpenMP_C_LIBRARIES})
endif()

function(add_kernel name type)
    add_library(drove_${name} ${type} ${sources})
    add_library(drove::${name} ALIAS drove_${name})
    set_target_properties(drove_${name} PROPERTIES
        EXPORT_NAME ${name} OUTPUT_NAME drove-kernel
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_include_directories(drove_${name} PRIVATE . PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_compile_definitions(drove_${name} PRIVATE DROVE_VERSION="${PROJECT_VERSION}" ${paths})
    if(UNIX)
        target_link_libraries(drove_${name} PRIVATE m)
    endif()
    if(DROVE_USES_OPENMP)
        # Installed, it names the runtime that it was compiled for. FindOpenMP would give the host
        # compiler's instead, and nothing at all in a project without C.
        target_link_libraries(drove_${name} PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_C>)
        if(type STREQUAL STATIC)
            target_link_libraries(drove_${name} INTERFACE "$<INSTALL_INTERFACE:${openmp_runtime}>")
        endif()
    endif()
endfunction()

add_kernel(kernel STATIC)
add_kernel(kernel_shared SHARED)
target_compile_definitions(drove_kernel_shared PRIVATE DROVE_BUILDING_SHARED)
# The soname stays at 0 for as long as old programs keep working, which is meant to be always.
set_target_properties(drove_kernel_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(MSVC) # where the import library would overwrite the static one
    set_target_properties(drove_kernel PROPERTIES OUTPUT_NAME drove-kernel-static)
endif()
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DROVE_INSTALL)
    set_target_properties(drove_kernel_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
