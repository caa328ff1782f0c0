set(sources
    storage.c
    grid/bin.c grid/exchange.c grid/radix_sort.c
    host/agents.c host/batches.c host/compact.c host/create.c host/handles.c host/inspect.c host/loops.c
    host/origin.c host/profiles.c host/query.c host/steering.c host/transfer.c host/validate.c
    isa/dispatch.c
    platform/cpu_features.c platform/cpu_quota.c platform/process.c platform/stopwatch.c platform/team.c
    step/budget.c step/quadtree.c step/step.c)
drove_add_instruction_sets(IsaKernels drove_kernels)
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
