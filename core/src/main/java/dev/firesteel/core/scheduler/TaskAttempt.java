package dev.firesteel.core.scheduler;

/** One run of a task. {@code index} is its place in the stage attempt. */
public record TaskAttempt(
    long taskId,
    StageAttempt stage,
    int index,
    int partition,
    int attemptNumber,
    boolean speculative,
    String executorId,
    String host,
    Locality locality,
    long launchTime) {}
