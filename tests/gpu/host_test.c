/* What a host sees of a flock on a device: its queue, its buffers, its memory and its refusals. */
#include "any_device.h"
#include "gpu/gpu.h"

#include <drove/sim.h>
#include <unistd.h>

static drove_flock *flock_on(drove_device *device, const Scene *scene) {
    drove_options options = options_for(scene, DROVE_ISA_BEST, 0);
    options.device = device;
    return flock_for(scene, &options);
}

static drove_buffers buffers_of(drove_flock *flock) {
    drove_buffers buffers;
    succeeds(drove_flock_buffers(flock, &buffers, sizeof buffers, &last_error));
    return buffers;
}

static void end_alike(drove_flock *on_cpu, drove_flock *on_device) {
    assert_int_equal(drove_flock_hash(on_device), drove_flock_hash(on_cpu));
    drove_flock_destroy(on_cpu);
    drove_flock_destroy(on_device);
}

/* A new one, on the same device. */
static cl_command_queue queue_beside(const drove_device *device, cl_command_queue_properties kind) {
    return clCreateCommandQueue(device->connection.context, device->id, kind, NULL);
}

TEST(steps_are_queued_behind_the_hosts_commands_and_do_not_wait) {
    drove_device *found = any_device();
    cl_command_queue queue = queue_beside(found, 0);
    drove_device *adopted;
    succeeds(drove_device_adopt(queue, &adopted, &last_error));
    Scene scene = uniform_scene(3000, 20, 1);
    drove_flock *on_cpu = flock_on(NULL, &scene);
    drove_flock *flock = flock_on(adopted, &scene);
    drove_device_close(adopted);
    take_steps(flock, 1);
    assert_ptr_equal(buffers_of(flock).queue, queue);

    cl_event held = clCreateUserEvent(found->connection.context, NULL);
    assert_int_equal(clEnqueueBarrierWithWaitList(queue, 1, &held, NULL), CL_SUCCESS);
    alarm(300); /* a call that waits now would never return */
    for (int frame = 0; frame < 50; frame++) {
        take_steps(flock, 1);
        assert_int_equal(buffers_of(flock).count, scene.count);
    }
    alarm(0);
    clSetUserEventStatus(held, CL_COMPLETE);
    double seconds = 0;
    succeeds(drove_flock_wait(flock, &seconds, &last_error));
    assert_true(isnan(seconds)); /* this queue keeps no times */

    take_steps(on_cpu, 51);
    end_alike(on_cpu, flock);
    clReleaseEvent(held);
    clReleaseCommandQueue(queue);
    drove_device_close(found);
    free_scene(&scene);
}

TEST(a_queue_that_reorders_its_commands_is_refused) {
    drove_device *found = any_device();
    cl_command_queue queue = queue_beside(found, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    drove_device *adopted;
    fails(drove_device_adopt(queue, &adopted, &last_error), DROVE_BAD_INPUT,
          queue ? "in order" : "queue");
    if (queue) clReleaseCommandQueue(queue);
    drove_device_close(found);
}

static void *element_of(void *words, drove_buffer buffer, size_t i) {
    return (uint32_t *)words + buffer.offset + i * buffer.stride;
}

static void *mapped(const drove_buffers *buffers, drove_buffer buffer) {
    size_t bytes = 0;
    clGetMemObjectInfo(buffer.memory, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return clEnqueueMapBuffer(buffers->queue, buffer.memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                              bytes, 0, NULL, NULL, NULL);
}

static float moved_x(uint32_t index, int frame) { return (float)(index * 7 % 50 + frame); }

/* As the host's own kernel would. */
static void write_through_buffers(drove_flock *flock, int frame) {
    const drove_buffers buffers = buffers_of(flock);
    void *motion = mapped(&buffers, buffers.x);
    void *columns = mapped(&buffers, buffers.index);
    for (size_t i = 0; i < buffers.count; i++) {
        uint32_t index = *(uint32_t *)element_of(columns, buffers.index, i);
        *(float *)element_of(motion, buffers.x, i) = moved_x(index, frame);
        *(float *)element_of(columns, buffers.force_y, i) = (float)(index % 3);
    }
    clEnqueueUnmapMemObject(buffers.queue, buffers.x.memory, motion, 0, NULL, NULL);
    clEnqueueUnmapMemObject(buffers.queue, buffers.index.memory, columns, 0, NULL, NULL);
}

static void write_through_arrays(drove_flock *flock, int frame) {
    const drove_arrays arrays = arrays_of(flock);
    for (size_t i = 0; i < arrays.count; i++) {
        arrays.x[i] = moved_x(arrays.index[i], frame);
        arrays.force_y[i] = (float)(arrays.index[i] % 3);
    }
}

TEST(what_a_host_writes_in_the_buffers_counts_as_in_the_arrays) {
    enum { COUNT = 700 };
    static const float zeros[COUNT];
    drove_device *device = any_device();
    for (int is_volume = 0; is_volume < 2; is_volume++) {
        Scene scene = box_scene((Box){{50, 50, is_volume ? 9 : PLANE}}, COUNT, 2);
        drove_flock *flocks[] = {flock_on(NULL, &scene), flock_on(device, &scene)};
        assert_null(buffers_of(flocks[1]).force_y.memory);
        drove_agents agents = batch_of(COUNT);
        agents.force = drove_floats3(zeros, zeros, is_volume ? zeros : NULL, 0);
        for (int f = 0; f < 2; f++) {
            succeeds(drove_flock_write(flocks[f], NULL, &agents, &last_error));
            for (int frame = 0; frame < 3; frame++) {
                take_steps(flocks[f], 1);
                (f ? write_through_buffers : write_through_arrays)(flocks[f], frame);
            }
            add_one(flocks[f], 1, 1, 0, 0);
            take_steps(flocks[f], 1);
        }
        end_alike(flocks[0], flocks[1]);
        free_scene(&scene);
    }
    drove_device_close(device);
}

TEST(the_origin_follows_a_flock_as_on_the_cpu) {
    drove_device *device = any_device();
    Scene scene = uniform_scene(500, 20, 3);
    for (uint32_t i = 0; i < scene.count; i++) scene.agents[i].vx = 90;
    scene.side = 0; /* no walls */
    drove_profile fast = standard_profile();
    fast.max_speed = 100;
    drove_flock *flocks[] = {flock_on(NULL, &scene), flock_on(device, &scene)};
    for (int f = 0; f < 2; f++) {
        use_profile(flocks[f], fast);
        for (int step = 0; step < 300; step++)
            succeeds(drove_flock_step(flocks[f], 0.5f, &last_error));
    }
    assert_below(5000, drove_flock_origin(flocks[1]).x);
    end_alike(flocks[0], flocks[1]);
    drove_device_close(device);
    free_scene(&scene);
}

TEST(memory_follows_the_agents_and_not_the_area) {
    enum { COUNT = 33000 }; /* just past a power of two, where the table is at its emptiest */
    drove_device *device = any_device();
    uint64_t bytes[2];
    for (int is_vast = 0; is_vast < 2; is_vast++) {
        Scene scene = box_scene((Box){{is_vast ? 9e4f : 300, is_vast ? 9e4f : 300, 300}}, COUNT, 1);
        drove_flock *flock = flock_on(device, &scene);
        take_steps(flock, 2);
        bytes[is_vast] = stats_of(flock).device_bytes;
        drove_flock_destroy(flock);
        free_scene(&scene);
    }
    assert_int_equal(bytes[0], bytes[1]);
    assert_in_range(bytes[0] / COUNT, 48, 150);
    drove_device_close(device);
}

TEST(a_heap_is_stepped_in_several_launches) {
    drove_device *device = any_device();
    device->connection.info.compute_units = 1; /* so that a small heap is enough */
    Scene scene = box_scene((Box){{1, 1, PLANE}}, 12000, 1);
    drove_flock *flocks[] = {flock_on(NULL, &scene), flock_on(device, &scene)};
    for (int f = 0; f < 2; f++) take_steps(flocks[f], 1);
    assert_below(gpu_of(&flocks[1]->storage)->survey.slice, scene.count / 2.0);
    end_alike(flocks[0], flocks[1]);
    drove_device_close(device);
    free_scene(&scene);
}

TEST(a_device_that_is_full_says_so_and_loses_nothing) {
    drove_device *device = any_device();
    device->connection.info.bytes = 1000000;
    Scene few = uniform_scene(2000, 20, 1);
    Scene many = uniform_scene(50000, 20, 2);
    drove_flock *flocks[] = {flock_on(NULL, &few), flock_on(device, &few)};
    for (int f = 0; f < 2; f++) take_steps(flocks[f], 2);
    drove_agents agents = agents_of(&many);
    fails(drove_flock_add(flocks[1], &agents, &last_error), DROVE_OUT_OF_MEMORY,
          "for 52000 agents: they need 4 MB, and it has 1 MB");
    for (int f = 0; f < 2; f++) take_steps(flocks[f], 2);
    end_alike(flocks[0], flocks[1]);

    drove_options options = options_on_device(device);
    options.capacity = many.count;
    fails(drove_flock_create(&options, flocks, &last_error), DROVE_OUT_OF_MEMORY, "no memory on");
    drove_device_close(device);
    free_scene(&few);
    free_scene(&many);
}

static cl_int CL_API_CALL fail_to_finish(cl_command_queue queue) {
    clFinish(queue);
    return CL_OUT_OF_RESOURCES;
}

TEST(after_a_driver_fails_no_call_gives_old_values_as_new) {
    drove_device *device = any_device();
    Scene scene = uniform_scene(300, 20, 1);
    drove_flock *flock = flock_on(device, &scene);
    take_steps(flock, 1);
    gpu_of(&flock->storage)->connection.cl.Finish = fail_to_finish;
    drove_agents agents = agents_of(&scene);
    size_t found;
    fails(drove_flock_read(flock, NULL, &agents, &last_error), DROVE_DEVICE_FAILED, "error -5");
    fails(drove_flock_query(flock, 0, 0, 0, 5, NULL, NULL, 0, &found, &last_error),
          DROVE_DEVICE_FAILED, "");
    fails(drove_flock_write(flock, NULL, &agents, &last_error), DROVE_DEVICE_FAILED, "");
    fails(drove_flock_add(flock, &agents, &last_error), DROVE_DEVICE_FAILED, "");
    fails(drove_flock_step(flock, 0.1f, &last_error), DROVE_DEVICE_FAILED, "");
    fails(drove_flock_wait(flock, NULL, &last_error), DROVE_DEVICE_FAILED, "");
    assert_int_equal(drove_flock_hash(flock), 0);
    drove_flock_destroy(flock);
    drove_device_close(device);
    free_scene(&scene);
}

static void do_nothing(void *context, const drove_arrays *arrays, uint32_t begin, uint32_t end,
                       uint32_t worker) {
    (void)context;
    (void)arrays;
    (void)begin;
    (void)end;
    (void)worker;
}

TEST(what_cannot_run_there_is_refused_by_name) {
    drove_device *device = any_device();
    drove_options options = options_on_device(device);
    drove_sim_options sim_options;
    drove_sim_options_init(&sim_options, sizeof sim_options);
    sim_options.kernel = &options;
    drove_sim *sim;
    assert_int_not_equal(drove_sim_create(&sim_options, &sim, &last_error), DROVE_OK);
    assert_non_null(strstr(last_error.message, "device"));

    drove_flock *flock;
    options.budget = 20;
    fails(drove_flock_create(&options, &flock, &last_error), DROVE_UNSUPPORTED, "a budget");
    options.budget = 0;
    succeeds(drove_flock_create(&options, &flock, &last_error));
    float signals[2][16] = {{0}};
    assert_int_equal(drove_flock_steer(flock), DROVE_UNSUPPORTED);
    fails(drove_flock_integrate(flock, 0.1f, &last_error), DROVE_UNSUPPORTED,
          "drove_flock_integrate");
    fails(drove_flock_listen(flock, signals[0], signals[1], &last_error), DROVE_UNSUPPORTED,
          "drove_flock_listen");
    fails(drove_flock_step_with(flock, 0.1f, do_nothing, NULL, NULL, &last_error),
          DROVE_UNSUPPORTED, "drove_flock_step_with");
    drove_flock_confine(flock, do_nothing, NULL);
    fails(drove_flock_step(flock, 0.1f, &last_error), DROVE_UNSUPPORTED, "drove_flock_confine");
    drove_flock_destroy(flock);
    drove_device_close(device);
}

TEST(phases_are_timed_by_the_devices_clock) {
    drove_device *device = any_device();
    Scene scene = uniform_scene(5000, 20, 1);
    drove_flock *flock = flock_on(device, &scene);
    double before;
    double after;
    drove_flock_time_phases(flock, 1);
    succeeds(drove_flock_wait(flock, &before, &last_error));
    take_steps(flock, 3);
    succeeds(drove_flock_wait(flock, &after, &last_error));
    drove_stats stats = stats_of(flock);
    assert_true(stats.bin_seconds > 0 && stats.forces_seconds > 0);
    assert_near(stats.bin_seconds + stats.forces_seconds, stats.step_seconds, 1e-12);
    assert_below(stats.step_seconds, after - before);
    drove_flock_destroy(flock);
    drove_device_close(device);
    free_scene(&scene);
}

RUN_TESTS(T(steps_are_queued_behind_the_hosts_commands_and_do_not_wait),
          T(a_queue_that_reorders_its_commands_is_refused),
          T(what_a_host_writes_in_the_buffers_counts_as_in_the_arrays),
          T(the_origin_follows_a_flock_as_on_the_cpu),
          T(memory_follows_the_agents_and_not_the_area), T(a_heap_is_stepped_in_several_launches),
          T(a_device_that_is_full_says_so_and_loses_nothing),
          T(after_a_driver_fails_no_call_gives_old_values_as_new),
          T(what_cannot_run_there_is_refused_by_name), T(phases_are_timed_by_the_devices_clock))
