#include "harness.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

struct HarnessRun {
    benchmark::State &state;
};

namespace {

using benchmark::BenchmarkReporter;

std::unique_ptr<BenchmarkReporter> reporter_for(const std::string &format) {
    if (format == "json") return std::make_unique<benchmark::JSONReporter>();
    if (format == "console")
        return std::make_unique<benchmark::ConsoleReporter>(benchmark::ConsoleReporter::OO_None);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return std::make_unique<benchmark::CSVReporter>();
#pragma GCC diagnostic pop
}

double counter_of(const void *result, const char *name) {
    const auto &counters = *static_cast<const benchmark::UserCounters *>(result);
    auto found = counters.find(name);
    return found == counters.end() ? NAN : found->second.value;
}

// One of Google Benchmark's own reporters, or none, fed only what it can write properly.
class Reporter : public BenchmarkReporter {
  public:
    // It writes to `stream`. Without one it is the display, and also announces each result.
    Reporter(const char *format, const HarnessOutput &output, std::ostream *stream)
        : inner_(format ? reporter_for(format) : nullptr), output_(output), stream_(stream),
          is_csv_(format && std::string(format) == "csv") {}

    bool ReportContext(const Context &context) override {
        if (!inner_) return true;
        inner_->SetOutputStream(stream_ ? stream_ : &GetOutputStream());
        inner_->SetErrorStream(stream_ ? stream_ : &GetErrorStream());
        return inner_->ReportContext(context);
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs)
            if (!stream_ && (run.run_type == Run::RT_Iteration || run.aggregate_name == "median"))
                output_.reported(run.run_name.function_name.c_str(), counter_of, &run.counters);
        if (!inner_) return;
        std::vector<Run> sanitised = runs;
        for (Run &run : sanitised) sanitise(run.counters);
        inner_->ReportRuns(sanitised);
    }

    void Finalize() override {
        if (inner_) inner_->Finalize();
    }

  private:
    void sanitise(benchmark::UserCounters &counters) const {
        // A counter that is always 0 has a variation of 0/0, and a bare NaN is not JSON.
        for (auto &[name, counter] : counters)
            if (!std::isfinite(counter.value)) counter.value = 0;
        // The CSV reporter aborts on meeting a counter that the first benchmark lacked.
        for (const char *const *name = output_.counters; is_csv_ && *name; name++)
            counters.emplace(*name, NAN);
    }

    std::unique_ptr<BenchmarkReporter> inner_;
    const HarnessOutput &output_;
    std::ostream *stream_;
    bool is_csv_;
};

// Version 1.8 brought both State::SkipWithMessage and units on the minimum time. No header has the
// version's number.
template <class State, class = void> constexpr bool min_time_has_unit = false;
template <class State>
constexpr bool min_time_has_unit<State, std::void_t<decltype(&State::SkipWithMessage)>> = true;

} // namespace

const char *harness_seconds_suffix(void) { return min_time_has_unit<benchmark::State> ? "s" : ""; }

void harness_start(int *argc, char **argv) { benchmark::Initialize(argc, argv); }

void harness_describe(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

void harness_add(const char *name, void (*body)(HarnessRun *, void *), void *context,
                 long iterations, int repetitions) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it
    auto *added = benchmark::RegisterBenchmark(name, [=](benchmark::State &state) {
        HarnessRun run{state};
        body(&run, context);
    });
    // Manual, since the default is the main thread's CPU time and a body has untimed parts.
    added->UseManualTime()->Unit(benchmark::kMicrosecond);
    if (iterations) added->Iterations(iterations);
    if (repetitions) added->Repetitions(repetitions);
}

bool harness_next(HarnessRun *run) { return run->state.KeepRunning(); }
void harness_set_time(HarnessRun *run, double seconds) { run->state.SetIterationTime(seconds); }
void harness_label(HarnessRun *run, const char *label) { run->state.SetLabel(label); }
void harness_fail(HarnessRun *run, const char *why) { run->state.SkipWithError(why); }

void harness_count(HarnessRun *run, const char *counter, double value) {
    run->state.counters[counter] = value;
}

size_t harness_run(const HarnessOutput *output) {
    std::ostringstream results;
    Reporter display(output->display_format, *output, nullptr);
    Reporter file(output->file_format, *output, &results);
    size_t matched =
        benchmark::RunSpecifiedBenchmarks(&display, output->file_format ? &file : nullptr);
    benchmark::Shutdown();
    if (output->file) std::fputs(results.str().c_str(), output->file);
    return matched;
}
