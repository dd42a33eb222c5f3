package dev.firesteel.core.scheduler;

import java.util.List;

/** The tasks of one stage attempt: those whose output was missing when it began. */
record TaskSet(
    int jobId,
    StageAttempt stage,
    Order.DefineTaskSet definition,
    List<StageWork.TaskWork> tasks) {}
