set(sources agents.c balance.c bands.c checkpoint.c create.c exchange.c origin.c part.c records.c
    regions.c step.c)
drove_add_libraries(mpi)
target_link_libraries(drove_mpi PUBLIC drove::kernel MPI::MPI_C)
target_link_libraries(drove_mpi_shared PUBLIC drove::kernel_shared MPI::MPI_C)
