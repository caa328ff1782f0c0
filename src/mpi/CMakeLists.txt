set(sources agents.c balance.c bands.c checkpoint.c create.c exchange.c ids.c origin.c part.c
    processors.c records.c regions.c step.c)
drove_add_libraries(mpi)
target_link_libraries(drove_mpi PUBLIC drove::kernel MPI::MPI_C)
target_link_libraries(drove_mpi_shared PUBLIC drove::kernel_shared MPI::MPI_C)

# In C++, mpi.h would bring in bindings that need a library of their own.
foreach(target drove_mpi drove_mpi_shared)
    target_compile_definitions(${target} INTERFACE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endforeach()
