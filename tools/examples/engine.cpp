// An engine with its own entities, physics and threads, which asks drove only for the steering.
// Two herds pass through each other: each follows its own kind, and all keep their distance.
#include <drove/kernel.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace {

// The least that drove needs of a pool: a parallel-for that returns when it is done.
class Pool {
  public:
    explicit Pool(unsigned threads) {
        for (unsigned i = 1; i < threads; i++) workers_.emplace_back([this] { worker_loop(); });
    }

    ~Pool() {
        {
            std::lock_guard lock(mutex_);
            closing_ = true;
        }
        changed_.notify_all();
        for (std::thread &worker : workers_) worker.join();
    }

    void parallel_for(drove_job job, void *context, uint32_t count) {
        std::unique_lock lock(mutex_);
        job_ = job;
        context_ = context;
        waiting_ = unfinished_ = count;
        changed_.notify_all();
        run_jobs(lock);
        changed_.wait(lock, [this] { return unfinished_ == 0; });
    }

  private:
    void run_jobs(std::unique_lock<std::mutex> &lock) {
        while (waiting_ > 0) {
            uint32_t index = --waiting_;
            lock.unlock();
            job_(context_, index);
            lock.lock();
            if (--unfinished_ == 0) changed_.notify_all();
        }
    }

    void worker_loop() {
        for (std::unique_lock lock(mutex_); !closing_; run_jobs(lock))
            changed_.wait(lock, [this] { return closing_ || waiting_ > 0; });
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    drove_job job_ = nullptr;
    void *context_ = nullptr;
    uint32_t waiting_ = 0, unfinished_ = 0;
    bool closing_ = false;
    std::vector<std::thread> workers_;
};

struct Vec3 {
    double x, y, z; // Z is up
};

struct Entity {
    Vec3 position, velocity, steering;
    uint32_t herd, seen;
};

void check(drove_status status, const drove_error &error) {
    if (status == DROVE_OK) return;
    std::fprintf(stderr, "drove: %s\n", error.message);
    std::exit(1);
}

std::vector<Entity> two_herds() {
    std::vector<Entity> entities;
    for (int row = 0; row < 100; row++) {
        for (int column = 0; column < 100; column++) {
            uint32_t herd = row % 2;
            Vec3 on_the_map = {500000 + 2.0 * column, 5000000 + 2.0 * row, 0};
            entities.push_back({on_the_map, {herd ? 1.0 : -1.0, 0, 0}, {}, herd, 0});
        }
    }
    return entities;
}

void move(Entity &entity, double dt) {
    Vec3 &v = entity.velocity;
    v = {v.x + dt * entity.steering.x, v.y + dt * entity.steering.y, 0};
    double slowing = 2 / std::max(std::hypot(v.x, v.y), 2.0);
    v = {v.x * slowing, v.y * slowing, 0};
    entity.position.x += dt * v.x;
    entity.position.y += dt * v.y;
}

drove_vectors view_of(const Vec3 &first) {
    return drove_doubles(&first.x, &first.y, sizeof(Entity));
}

} // namespace

int main() {
    constexpr unsigned threads = 4;
    Pool pool(threads);
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.threads = threads;
    options.budget = 256; // the frame time stays bounded however they bunch
    options.executor_context = &pool;
    options.executor = [](void *own_pool, drove_job job, void *context, uint32_t count) {
        static_cast<Pool *>(own_pool)->parallel_for(job, context, count);
    };
    drove_error error;
    drove_flock *made = nullptr;
    check(drove_flock_create(&options, &made, &error), error);
    std::unique_ptr<drove_flock, decltype(&drove_flock_destroy)> flock(made, drove_flock_destroy);

    std::vector<Entity> entities = two_herds();
    const Entity &first = entities.front();
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = entities.size();
    agents.position = view_of(first.position);
    agents.velocity = view_of(first.velocity);
    agents.group = drove_strided(&first.herd, sizeof(Entity));
    drove_steering steering;
    drove_steering_init(&steering, sizeof steering);
    steering.acceleration = view_of(first.steering);
    steering.seen = drove_strided(&first.seen, sizeof(Entity));

    for (int frame = 0; frame < 60; frame++) {
        check(drove_steer(flock.get(), &agents, &steering, &error), error);
        for (Entity &entity : entities) move(entity, 1.0 / 60);
    }
    double speed[2] = {0, 0};
    for (const Entity &entity : entities)
        speed[entity.herd] += 2 * entity.velocity.x / static_cast<double>(entities.size());
    constexpr double min_speed = 0.5; // m/s: half of what they started with
    std::printf("the herds still head %s and %s\n", speed[0] < -min_speed ? "west" : "elsewhere",
                speed[1] > min_speed ? "east" : "elsewhere");
    return 0;
}
