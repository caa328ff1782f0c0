set(sources
    step.c step/contacts.c
    api/agents.c api/batches.c api/create.c api/ids.c api/inspect.c api/loops.c api/origin.c api/phases.c
    api/profiles.c api/query.c api/remove.c api/steering.c api/transfer.c api/validate.c api/world.c
    grid/bin.c grid/box_search.c grid/cells.c grid/disc.c grid/radix_sort.c grid/reach.c grid/sample_sort.c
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
