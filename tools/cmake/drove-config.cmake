# find_package(drove) reads this. For drove::mpi, ask for the component mpi.
include("${CMAKE_CURRENT_LIST_DIR}/drove-targets.cmake")

set(drove_mpi_FOUND FALSE)
if(DEFINED drove_FIND_REQUIRED_mpi AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/drove-mpi-targets.cmake")
    find_package(MPI QUIET COMPONENTS C)
    if(MPI_C_FOUND)
        include("${CMAKE_CURRENT_LIST_DIR}/drove-mpi-targets.cmake")
        set(drove_mpi_FOUND TRUE)
    endif()
endif()
if(drove_FIND_REQUIRED_mpi AND NOT drove_mpi_FOUND)
    set(drove_FOUND FALSE)
    set(drove_NOT_FOUND_MESSAGE
        "drove::mpi needs a drove that was built with MPI, an MPI here, and C among the project's languages")
endif()
