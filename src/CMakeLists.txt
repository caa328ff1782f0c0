drove_embed_weights(${CMAKE_CURRENT_SOURCE_DIR}/dog/learned/default_weights.json
    dog/learned/default_network.c.in default_network.c)
set(sources
    course.c create.c inspect.c step.c
    dog/collect_drive.c dog/host.c dog/overview.c dog/pack.c dog/pathfinding.c dog/patrol.c
    dog/commands.c dog/player.c dog/policies.c dog/read.c dog/running.c dog/standoff.c
    dog/learned/learned.c dog/learned/network.c ${CMAKE_CURRENT_BINARY_DIR}/default_network.c
    dog/shepherd/drive.c dog/shepherd/group.c dog/shepherd/share_out.c
    ground/areas.c ground/buckets.c ground/build.c ground/mesh.c ground/outline.c ground/queries.c
    ground/rims.c ground/walls.c
    hex/fields.c hex/flee.c hex/goal.c hex/hex.c hex/march.c hex/routes.c hex/survey.c
    isa/dispatch.c
    save/archive.c save/contents.c save/save.c
    sheep/breed.c sheep/defaults.c sheep/explain.c sheep/flight.c sheep/grass.c
    sheep/herding.c sheep/members.c sheep/parameters.c sheep/rays.c sheep/read.c
    sheep/removal.c sheep/scatter.c)
drove_add_instruction_sets(SimKernels drove_sim_kernels)
drove_add_libraries(sim)
target_link_libraries(drove_sim PUBLIC drove::kernel)
target_link_libraries(drove_sim_shared PUBLIC drove::kernel_shared)
if(UNIX AND NOT APPLE) # so that it finds the kernel beside itself, under any prefix
    set_target_properties(drove_sim_shared PROPERTIES INSTALL_RPATH $ORIGIN)
endif()
