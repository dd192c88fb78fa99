import fc from "fast-check";

// Property tests are seeded and quick. FUZZ_SEED and FUZZ_RUNS turn them into a longer search.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 20261225), numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
