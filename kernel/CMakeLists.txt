set(sources
    step.c step/contacts.c
    api/agents.c api/batches.c api/create.c api/device.c api/ids.c api/inspect.c api/loops.c api/origin.c api/phases.c
    api/profiles.c api/query.c api/remove.c api/snapshot.c api/steering.c api/transfer.c api/validate.c api/world.c
    grid/bin.c grid/box_search.c grid/cells.c grid/disc.c grid/giants.c grid/radix_sort.c
    grid/reach.c grid/sample_sort.c
    gpu/names.c
    isa/dispatch.c
    platform/backoff.c platform/cpu_features.c platform/process.c
    platform/stopwatch.c platform/team.c
    storage/compact.c storage/handles.c storage/origin.c storage/storage.c)
drove_add_instruction_sets(IsaKernels drove_kernels_2d 2)
drove_add_instruction_sets(IsaKernels drove_kernels_3d 3)
drove_add_for_each_dimension(budget/budget.c)
drove_add_for_each_dimension(budget/quadtree.c)

# The pair rules.
drove_add_pair_rule(avoidance forces/avoidance.h)
drove_add_pair_rule(contact forces/contact.h)
drove_add_pair_rule(flocking forces/flocking.h)

# Only OpenCL's headers are needed. The library is loaded when a host opens a device.
if(DROVE_OPENCL AND UNIX AND NOT APPLE AND NOT CMAKE_CROSSCOMPILING)
    find_path(DROVE_OPENCL_INCLUDE CL/cl_icd.h)
endif()
if(DROVE_OPENCL AND DROVE_OPENCL_INCLUDE)
    set(device_text gpu/cl/prelude.cl
        common/base/axes.h common/base/columns.h common/base/dimensions.h common/base/dither.h
        common/base/draws.h common/simd/arithmetic.h common/simd/advance.h
        rules/params.h rules/limits.h rules/rest.h rules/separation.h rules/view.h rules/flocking.h
        rules/avoidance.h rules/contact.h rules/passes.h rules/integrate.h rules/wrap.h
        storage/column_numbers.h grid/lines.h gpu/job.h
        gpu/cl/flock.cl gpu/cl/sort.cl gpu/cl/walk.cl gpu/cl/far_sight.cl gpu/cl/step.cl
        gpu/cl/contacts.cl gpu/cl/transfer.cl)
    set(joiner ${PROJECT_SOURCE_DIR}/tools/cmake/opencl_source.cmake)
    set(joined ${CMAKE_CURRENT_BINARY_DIR}/opencl_source.c)
    add_custom_command(OUTPUT ${joined} DEPENDS ${device_text} ${joiner}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${joined} "-DFILES=${device_text}" -P ${joiner}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
    add_library(drove_opencl OBJECT EXCLUDE_FROM_ALL ${joined})
    set_target_properties(drove_opencl PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    list(APPEND sources gpu/attach.c gpu/buffers.c gpu/commands.c gpu/device.c gpu/opencl.c
        gpu/program.c gpu/step.c gpu/survey.c gpu/timing.c gpu/transfer.c $<TARGET_OBJECTS:drove_opencl>)
    include_directories(SYSTEM ${DROVE_OPENCL_INCLUDE})
    set(DROVE_USES_OPENCL ON PARENT_SCOPE)
    link_libraries(${CMAKE_DL_LIBS})
else()
    message(STATUS "drove: no OpenCL (Debian: ocl-icd-opencl-dev), so no GPU")
    list(APPEND sources gpu/absent.c)
endif()

drove_add_libraries(kernel)
target_sources(drove_kernel PRIVATE ${DROVE_BASE_SOURCES})

if(DROVE_USES_OPENMP)
    # Any compiler finds gcc's runtime by name, on any machine. Others need their path.
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        set(openmp_runtime ${OpenMP_C_LIB_NAMES})
    else()
        set(openmp_runtime ${OpenMP_C_LIBRARIES})
    endif()
    # Installed, it names the runtime that it was compiled for. FindOpenMP would give the host
    # compiler's instead, and nothing at all in a project without C.
    target_link_libraries(drove_kernel PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_C>
        INTERFACE "$<INSTALL_INTERFACE:${openmp_runtime}>")
    target_link_libraries(drove_kernel_shared PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_C>)
endif()
