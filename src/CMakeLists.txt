foreach(name shepherd standoff)
    drove_embed_weights(${CMAKE_CURRENT_SOURCE_DIR}/dog/policies/learned/${name}_weights.json
        dog/policies/learned/network.c.in ${name}_network.c)
endforeach()
set(sources
    step.c
    api/changes.c api/course.c api/create.c api/explain.c api/goals.c api/guide.c api/inspect.c api/paths.c
    api/router.c api/routes.c api/site.c api/sweep.c api/timetable.c api/walkers.c
    body/pushed.c body/runner.c body/portals.c
    dog/commands.c dog/contacts.c dog/flock_summary.c dog/mob.c dog/network.c dog/pack.c
    dog/pen_field.c dog/planning.c dog/post.c dog/read.c dog/run.c dog/threats.c
    dog/policies/collect_drive.c dog/policies/host.c dog/policies/patrol.c dog/policies/player.c
    dog/policies/standoff.c dog/policies/still.c dog/policies/table.c
    dog/policies/learned/learned.c dog/policies/learned/lesson.c
    dog/policies/shepherd/assign.c dog/policies/shepherd/census.c
    dog/policies/shepherd/choice.c
    dog/policies/shepherd/detour.c dog/policies/shepherd/drive.c dog/policies/shepherd/shepherd.c
    ground/areas.c ground/boundary.c ground/buckets.c ground/build.c ground/crossings.c
    ground/height_map.c ground/identity.c ground/mesh.c ground/outline.c ground/passing.c
    ground/queries.c ground/scatter.c ground/site.c ground/slide.c ground/slopes.c ground/walls.c
    ground/floors/floors.c ground/floors/laid_outlines.c ground/floors/laid_walls.c
    ground/floors/layering.c ground/floors/layout.c ground/floors/pieces.c
    ground/floors/relations.c
    isa/dispatch.c
    nav/changes.c nav/clearance.c nav/congestion.c nav/destination.c nav/detour.c nav/effort.c
    nav/ends.c nav/fast_marching.c nav/fields.c nav/flee_field.c nav/goal_field.c nav/hex.c
    nav/hex_links.c nav/path_following.c nav/path_search.c nav/plot.c nav/portals.c nav/regions.c
    nav/roadmap.c nav/router.c nav/search.c nav/targets.c nav/traveller.c nav/waypoints.c
    people/add.c people/animals.c people/arrive.c people/batch.c people/by_hand.c people/decide.c
    people/entering.c people/events.c people/formations.c people/full_goals.c people/giants.c
    people/goals.c people/matching.c people/moves.c people/neighbours.c people/people.c
    people/posts.c people/queries.c people/read.c people/send.c people/spacing.c people/step.c
    people/turns.c people/walls.c
    people/capacities.c people/journeys.c people/orders.c people/queueing.c people/queues.c
    people/measure/areas.c people/measure/density.c people/measure/lines.c
    people/measure/measures.c people/measure/times.c
    save/contents.c save/dogs.c save/members.c save/people.c save/places.c save/profiles.c
    save/frame.c save/router.c save/routes.c save/site.c save/save.c save/sheep.c
    save/journeys.c save/measures.c save/queues.c save/snapshot.c save/timetable.c
    sheep/add.c sheep/breed.c sheep/defaults.c sheep/flight.c sheep/herding.c sheep/parameters.c
    sheep/rays.c sheep/read.c sheep/step.c
    state/archive.c state/contacts.c state/grass.c state/placing.c state/population.c
    state/reading.c state/sim.c
    ${CMAKE_CURRENT_BINARY_DIR}/shepherd_network.c ${CMAKE_CURRENT_BINARY_DIR}/standoff_network.c)
drove_add_instruction_sets(SimKernels drove_sim_kernels 2)
drove_add_libraries(sim)
target_link_libraries(drove_sim PUBLIC drove::kernel)
target_link_libraries(drove_sim_shared PUBLIC drove::kernel_shared)
